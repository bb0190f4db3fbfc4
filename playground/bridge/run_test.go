package bridge

import (
	"bytes"
	"image/gif"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var fullSpeed = Speed{Pace: 1}

// fakeClock moves on by a tick whenever it is read.
type fakeClock struct {
	time time.Time
	tick time.Duration
}

func (c *fakeClock) now() time.Time {
	c.time = c.time.Add(c.tick)
	return c.time
}

func loaded(t *testing.T, text string, tick time.Duration) (*Bridge, *fakeClock) {
	clock := &fakeClock{tick: tick}
	b := &Bridge{now: clock.now}
	call[Snapshot](t, b, "load", workOf(text))
	t.Cleanup(b.run.close)
	return b, clock
}

func TestPlayLeavesTheWaitingToThePage(t *testing.T) {
	b, clock := loaded(t, "__write 0, 1, #102030; __delay 100; __print 5;", 0)
	first, pixels := callForBytes[Snapshot](t, b, "play", Speed{Pace: 2})
	assert.Equal(t, "playing", first.State)
	assert.InDelta(t, 50, first.Wait, 0.01)
	assert.Equal(t, []byte{0x10, 0x20, 0x30, 0xff}, pixels[:4])

	clock.time = clock.time.Add(20 * time.Millisecond)
	assert.InDelta(t, 30, call[Snapshot](t, b, "play", Speed{Pace: 2}).Wait, 0.01)
	clock.time = clock.time.Add(30 * time.Millisecond)
	last := call[Snapshot](t, b, "play", Speed{Pace: 2})
	assert.Equal(t, "halted", last.State)
	assert.Equal(t, "5\n", last.Log.Prints)
}

func TestAFloodOfPrintsComesBackAndIsBounded(t *testing.T) {
	b, _ := loaded(t, "for (let i: int = 0; true; i = i + 1) { __print i; }", turnLength)
	playing := call[Snapshot](t, b, "play", fullSpeed)
	assert.Equal(t, linesPlaying, strings.Count(playing.Log.Prints, "\n"))
	paused := call[Snapshot](t, b, "pause", nil)
	assert.Equal(t, playing.Progress, paused.Progress)
	assert.Equal(t, playing.Log.Earlier+linesPlaying, paused.Log.Earlier+linesKept)
	assert.LessOrEqual(t, len(b.run.log.prints), 2*linesKept)
}

func TestSteppingBackUnsaysWhatWasSaid(t *testing.T) {
	b, _ := loaded(t, ".main\npush 1\nprint\ndrop\npush 2\nprint\nhalt", 0)
	var forwards []Snapshot
	for range 6 {
		forwards = append(forwards, call[Snapshot](t, b, "move", Move{Unit: "instruction"}))
	}
	assert.Equal(t, "1\n2\n", forwards[5].Log.Prints)
	assert.Len(t, forwards[5].Log.Warnings, 1)
	for step := 4; step >= 0; step-- {
		assert.Equal(t, forwards[step], call[Snapshot](t, b, "move", Move{"instruction", true}))
	}
	assert.Equal(t, forwards[5], call[Snapshot](t, b, "play", fullSpeed))
	for step := 4; step >= 0; step-- {
		assert.Equal(t, forwards[step], call[Snapshot](t, b, "move", Move{"instruction", true}))
	}
}

func TestSteppingBackBringsDroppedLinesBack(t *testing.T) {
	b, _ := loaded(t, "let a: int[30000] = [7];\n__print 1;\n__print a;\n__print a;", 0)
	call[Snapshot](t, b, "play", fullSpeed)
	log := call[Snapshot](t, b, "move", Move{"line", true}).Log
	assert.EqualValues(t, 30_001, log.Earlier+int64(strings.Count(log.Prints, "\n")))
	assert.Equal(t, &Log{Prints: "1\n", Warnings: []string{}}, call[Snapshot](t, b, "move", Move{"line", true}).Log)
}

func TestADelayOutlastsAPauseAndAChangeOfSpeed(t *testing.T) {
	b, clock := loaded(t, "__delay 20000; __print 1;", 0)
	call[Snapshot](t, b, "play", fullSpeed)
	clock.time = clock.time.Add(4 * time.Second)
	call[Snapshot](t, b, "pause", nil)
	clock.time = clock.time.Add(time.Minute)
	assert.InDelta(t, 16_000, call[Snapshot](t, b, "play", fullSpeed).Wait, 1)
	assert.InDelta(t, 4000, call[Snapshot](t, b, "play", Speed{Pace: 4}).Wait, 1)
	assert.InDelta(t, 16_000, call[Snapshot](t, b, "play", Speed{Pace: 1, Instructions: 20}).Wait, 1)
}

func TestAnAnimationShowsWholeFramesAcrossPauses(t *testing.T) {
	b, _ := loaded(t, `for (let n: int = 1; n < 4; n = n + 1) {
		__write 0, 0, n as colour;
		for (let i: int = 0; i < 2000000; i = i + 1) {}
		__write 1, 0, n as colour;
		__delay 0;
	}`, turnLength/4)
	for b.run.debugger.Engine().Delays() < 1 {
		call[Snapshot](t, b, "play", fullSpeed)
	}
	for turn := 1; call[Snapshot](t, b, "play", fullSpeed).State == "playing"; turn++ {
		if turn%12 == 0 {
			call[Snapshot](t, b, "pause", nil)
		}
		require.Equal(t, b.run.picture.At(0, 0), b.run.picture.At(1, 0))
	}
}

func TestBreakpointsStopAPlayAndAStep(t *testing.T) {
	b, _ := loaded(t, "for (let i: int = 0; i < 3; i = i + 1) {\n\n__print i;\n}", 0)
	call[struct{}](t, b, "breakpoints", []int{2, 99})
	assert.EqualValues(t, 3, call[Snapshot](t, b, "play", fullSpeed).Machine.Place.SourceLine)
	assert.Equal(t, "0\n", call[Snapshot](t, b, "move", Move{Unit: "frame"}).Log.Prints)
	call[struct{}](t, b, "breakpoints", []int{})
	assert.Equal(t, "halted", call[Snapshot](t, b, "play", fullSpeed).State)

	b, _ = loaded(t, ".main\npush 1\nprint\nhalt", 0)
	call[struct{}](t, b, "breakpoints", []int{1})
	assert.EqualValues(t, 2, call[Snapshot](t, b, "play", fullSpeed).Machine.Place.ListingLine)
	assert.Equal(t, "halted", call[Snapshot](t, b, "play", fullSpeed).State)
}

func TestStepsByLineAndFrame(t *testing.T) {
	b, _ := loaded(t, "__print 1;\n__print 2;\n__delay 5;\n__print 3;\nwhile (true) {}", longestMove/4)
	assert.Equal(t, "1\n2\n", call[Snapshot](t, b, "move", Move{Unit: "frame"}).Log.Prints)
	b.run.now = (&fakeClock{}).now
	assert.EqualValues(t, 5, call[Snapshot](t, b, "move", Move{Unit: "line"}).Machine.Place.SourceLine)
	b.run.now = b.now
	assert.Contains(t, call[Snapshot](t, b, "move", Move{Unit: "frame"}).Note, "still going")
}

func TestAFaultNamesItsLine(t *testing.T) {
	b, _ := loaded(t, "let zero: int = 0;\n__print 1 / zero;", 0)
	end := call[Snapshot](t, b, "play", fullSpeed)
	assert.Equal(t, "faulted", end.State)
	assert.Contains(t, end.Fault, "untitled.parl:2:")
}

func TestEveryRecordingEnds(t *testing.T) {
	const blink = "__clear #ff0000; __delay 20; __clear #0000ff; __delay 20;"
	for _, c := range []struct {
		text, note string
		tick       time.Duration
		frames     int
	}{
		{blink, "", 0, 2},
		{"while (true) { __delay 20; }", "The GIF stops at 1,000 frames.", 0, 1},
		{blink + "__clear #00ff00; while (true) {}", "The GIF stops after 15s of recording.", time.Second, 2},
		{"let zero: int = 0; __print 1 / zero;", "The GIF stops at a run-time error: division by zero: 1 / 0.", 0, 1},
	} {
		b := &Bridge{now: (&fakeClock{tick: c.tick}).now}
		file, content := callForBytes[File](t, b, "gif", Recording{workOf(c.text), fullSpeed})
		animation, err := gif.DecodeAll(bytes.NewReader(content))
		require.NoError(t, err)
		assert.Equal(t, c.note, file.Note)
		assert.Len(t, animation.Image, c.frames, c.text)
	}
}
