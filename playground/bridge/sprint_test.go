package bridge

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/vm/native"
	"parl/vm/native/driver"
)

// counting prints the number of each frame, and draws it.
const counting = `let frame: int = 0;
while (frame < 60) {
    let sum: int = 0;
    for (let i: int = 0; i < 20000; i = i + 1) { sum = sum + __random_int 9; }
    __clear sum as colour;
    __print frame;
    frame = frame + 1;
    __delay 0;
}`

// sprinting plays a program until machine code has taken it further than the interpreter had.
func sprinting(t *testing.T, text string) *Bridge {
	b, _ := loaded(t, text, turnLength/8)
	b.run.compile = native.Compile
	playUntil(t, b, func(Snapshot) bool { return b.run.sprint != nil && !b.run.sprint.isRepeating() })
	return b
}

func playUntil(t *testing.T, b *Bridge, done func(Snapshot) bool) (Snapshot, []byte) {
	t.Helper()
	for {
		s, pixels := callForBytes[Snapshot](t, b, "play", fullSpeed)
		if done(s) {
			return s, pixels
		}
		require.Equal(t, "playing", s.State)
	}
}

func hasEnded(s Snapshot) bool { return s.State == "halted" || s.State == "faulted" }

// insist repeats a call as the page does.
func insist(t *testing.T, b *Bridge, method string, request any) Snapshot {
	for {
		if s := call[Snapshot](t, b, method, request); !s.CatchingUp {
			return s
		}
	}
}

func TestARunEndsTheSameHoweverOftenItChangesEngine(t *testing.T) {
	plain, _ := loaded(t, counting, 0)
	want, wantPixels := playUntil(t, plain, hasEnded)

	b := sprinting(t, counting)
	for range 2 {
		call[Snapshot](t, b, "pause", nil)
		s := insist(t, b, "move", Move{Unit: "frame"})
		frames := strconv.Itoa(strings.Count(s.Log.Prints, "\n"))
		assert.Equal(t, frames, s.Machine.Frames[s.Machine.FrameCount-2].Variables[0].Value)
		assert.Contains(t, s.Progress, "machine code + ")
		playUntil(t, b, func(Snapshot) bool { return b.run.sprint != nil && !b.run.sprint.isRepeating() })
	}
	got, pixels := playUntil(t, b, hasEnded)
	assert.Equal(t, "machine code", got.Progress)
	assert.Equal(t, want.Log, got.Log)
	assert.Equal(t, wantPixels, pixels)

	assert.Equal(t, insist(t, plain, "move", Move{"line", true}).Machine.Frames,
		insist(t, b, "move", Move{"line", true}).Machine.Frames)
}

func TestAPauseAtADelayLosesNoFrame(t *testing.T) {
	b := sprinting(t, "let n: int = 0; while (n < 3000000) { n = n + 1; }\nwhile (true) { __print n; __delay 60000; }")
	playUntil(t, b, func(s Snapshot) bool { return s.Wait > 0 })
	s := insist(t, b, "pause", nil)
	require.NotNil(t, s.Machine)
	assert.Equal(t, "3000000\n", s.Log.Prints)
	assert.Greater(t, call[Snapshot](t, b, "play", fullSpeed).Wait, 50_000.0)
}

func TestASlowSpeedTakesTheRunBack(t *testing.T) {
	b := sprinting(t, "let n: int = 0; while (true) { n = (n + 1) % 9; }")
	assert.NotNil(t, insist(t, b, "play", Speed{Pace: 1, Instructions: 2}).Machine)
}

func TestOnlyABusyRunIsCompiledAndOnlyOnce(t *testing.T) {
	for delay, want := range map[int]int{0: 1, 1000: 0} {
		b, _ := loaded(t, strings.Replace(counting, "__delay 0", fmt.Sprint("__delay ", delay), 1), turnLength/8)
		attempts := 0
		b.run.compile = func([]byte) (driver.Instance, error) {
			attempts++
			return nil, errors.New("refused")
		}
		end, _ := playUntil(t, b, hasEnded)
		assert.Equal(t, want, attempts)
		assert.Equal(t, 60, strings.Count(end.Log.Prints, "\n"))
	}
}

func TestMachineCodeRecordsTheSameGIF(t *testing.T) {
	recording := Recording{workOf(strings.Replace(counting, "__delay 0", "__delay 40", 1)), fullSpeed}
	_, want := callForBytes[File](t, New(nil), "gif", recording)
	_, got := callForBytes[File](t, New(native.Compile), "gif", recording)
	assert.Equal(t, want, got)
}
