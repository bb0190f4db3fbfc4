package slides

import (
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/classroom/debugger"
	"parl/classroom/progen"
	"parl/diag"
	"parl/internal/load"
	"parl/internal/testkit/figuretest"
	"parl/views/drawing"
	"parl/vm"
)

// recorder keeps each page, and the texts that it has in amber boxes.
type recorder struct {
	*figuretest.Figure
	pages []*recordedPage
}

type recordedPage struct {
	*figuretest.Figure
	amber []drawing.Rect
}

func (r *recorder) AddPage() {
	r.Figure = figuretest.Record(drawing.Drawing{Width: Width, Height: Height, Draw: func(drawing.Canvas) {}})
	r.pages = append(r.pages, &recordedPage{Figure: r.Figure})
}

func (r *recorder) Box(area drawing.Rect, _ float64, fill, _ drawing.Colour) {
	if page := r.pages[len(r.pages)-1]; fill == changedColour && area.Y > barHeight {
		page.amber = append(page.amber, area)
	}
}

func (r *recorder) Image(drawing.Rect, image.Image) {}

// marked returns the text of each amber box.
func (p *recordedPage) marked() (marks []string) {
	for _, box := range p.amber {
		var words []string
		for i, area := range p.TextArea {
			if c := area.Centre(); box.X < c.X && c.X < box.Right() && box.Y < c.Y && c.Y < box.Bottom() {
				words = append(words, strings.TrimSpace(p.Texts[i]))
			}
		}
		marks = append(marks, strings.Join(words, " "))
	}
	return marks
}

func draw(t *testing.T, name, text string, stretch Stretch) ([]*recordedPage, Result) {
	program, err := load.Options{}.Program(diag.NewSource(name, text))
	require.NoError(t, err)
	var document recorder
	stretch.Pages, stretch.Timeout = max(stretch.Pages, 60), time.Minute
	result, err := Draw(&document, program, vm.Options{}, stretch)
	require.NoError(t, err)
	require.Len(t, document.pages, result.Pages)
	return document.pages, result
}

func marks(pages []*recordedPage) (all [][]string) {
	for _, page := range pages {
		all = append(all, page.marked())
	}
	return all
}

func TestEachPageMarksWhatTheInstructionChanged(t *testing.T) {
	const listing = ".main\npush 1\noframe\npush 0\npush 7\nadd\ndup\npush 0\npush 0\nst\nprint\nhalt\n"
	pages, _ := draw(t, "p.parir", listing, Stretch{})
	assert.Equal(t, [][]string{
		nil,
		{"1 push 1", "1"},
		{"2 oframe", "0", "0"}, // the frame's level, and its slot
		{"3 push 0", "0"},
		{"4 push 7", "7"},
		{"5 add", "7"},
		{"6 dup", "7"},
		{"7 push 0", "0"},
		{"8 push 0", "0"},
		{"9 st", "7"},
		{"7", "10 print"},
		{"11 halt"},
	}, marks(pages))
	assert.Contains(t, pages[5].Texts, "add: 7 + 0")
	assert.Contains(t, pages[11].Texts, "the program has ended")
}

func TestByLineAPageMarksTheVariableOrElementThatChanged(t *testing.T) {
	pages, _ := draw(t, "p.parl", "let n: int = 0;\nlet a: colour[500] = [#000000];\na[321] = #ff8000;\n__print n;",
		Stretch{Unit: debugger.Line})
	assert.Equal(t, []string{"1 let n: int = 0;", "0"}, pages[1].marked(), "the slot held 0, but now it has a name")
	assert.Equal(t, []string{"3 a[321] = #ff8000;", "#ff8000"}, pages[3].marked())
	assert.Subset(t, pages[3].Texts, []string{"n", "a", "a[321]", "322:"})
}

const factorial = `fun factorial(n: int) -> int {
	if (n < 2) { return 1; }
	return n * factorial(n - 1);
}
__print factorial(15);
__print 0;
`

func TestAStretchStartsAndEndsWhereItIsTold(t *testing.T) {
	pages, result := draw(t, "p.parl", factorial, Stretch{Unit: debugger.Line, From: "2", Visit: 15, To: ToReturn})
	assert.Equal(t, Result{Pages: 2}, result)
	assert.Contains(t, pages[0].Texts, "p.parl, line 2")
	assert.Contains(t, pages[1].Texts, "p.parl, line 3")

	pages, result = draw(t, "p.parl", factorial, Stretch{Unit: debugger.Line, From: "2", Visit: 15, To: "6"})
	assert.False(t, result.CutShort)
	assert.Subset(t, pages[len(pages)-1].Texts, []string{"p.parl, line 6", "1307674368000"})

	_, result = draw(t, "p.parl", factorial, Stretch{})
	assert.Equal(t, Result{Pages: 60, CutShort: true}, result)
}

func TestALongNumberIsRoundedAndNotCut(t *testing.T) {
	for number, want := range map[string]string{
		"1234567890": "1234567890", "1307674368000": "≈1.308e+12", "0.30000000000000004": "≈0.3",
		"-1.2345678e-300": "≈-1.2e-300",
	} {
		assert.Equal(t, want, rounded(number, 10))
	}
}

func TestAFaultIsTheLastPage(t *testing.T) {
	pages, result := draw(t, "p.parir", ".main\npush 1\nadd\nhalt\n", Stretch{})
	require.NotNil(t, result.Fault)
	isError := func(text string) bool { return strings.HasPrefix(text, "error: ") }
	assert.True(t, slices.ContainsFunc(pages[len(pages)-1].Texts, isError))
}

func TestEveryPageIsLargeAndClear(t *testing.T) {
	long := strings.Repeat("x", 200)
	programs := []string{
		factorial,
		"let " + long + ": float[40] = [0.123456789012]; __print " + long + "; " + long + "[39] = 1.0;",
		"fun " + long + "(n: int) -> int { return 1 + " + long + "(n + 1) + n; } __print " + long + "(0);",
	}
	for seed := range uint64(6) {
		programs = append(programs, progen.Program(seed))
	}
	for _, text := range programs {
		for _, unit := range []debugger.Unit{debugger.Instruction, debugger.Line} {
			pages, _ := draw(t, long+".parl", text, Stretch{Unit: unit, Pages: 120})
			for _, page := range pages {
				page.RequireClear(t, page.TextArea)
				require.GreaterOrEqual(t, page.SmallestText(), 16.0)
			}
		}
	}
}
