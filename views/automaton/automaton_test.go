package automaton

import (
	"encoding/csv"
	"io"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/internal/testkit/figuretest"
	"parl/internal/testkit/golden"
	"parl/internal/testkit/tooltest"
	"parl/lexer"
)

func text(t *testing.T, write func(io.Writer) error) string {
	var out strings.Builder
	require.NoError(t, write(&out))
	return out.String()
}

func TestGolden(t *testing.T) {
	for name, write := range map[string]func(io.Writer) error{
		"automaton.txt": Whole.WriteTable,
		"automaton.dot": Whole.WriteDOT,
		"matrix.txt":    Whole.WriteMatrix,
		"names.tex":     Names.WriteLaTeX,
		"numbers.svg":   Numbers.Drawing().WriteSVG,
	} {
		golden.Equal(t, "testdata/"+name, text(t, write))
	}
}

func TestTheMatrixIsTheTableThatTheLexerRuns(t *testing.T) {
	rows, err := csv.NewReader(strings.NewReader(text(t, Whole.WriteCSV))).ReadAll()
	require.NoError(t, err)
	headings, rows := rows[0], rows[1:]
	require.Len(t, rows, int(lexer.StateCount-lexer.Start))
	for state := lexer.Start; state < lexer.StateCount; state++ {
		for class := range lexer.ClassCount {
			column := max(slices.Index(headings, class.String()), slices.Index(headings, "'"+class.String()))
			next := lexer.Stuck.String()
			if number, err := strconv.Atoi(rows[state-lexer.Start][column]); err == nil {
				next = rows[number][1]
			}
			require.Equal(t, state.Next(class).String(), next, "from %s on %s", state, class)
		}
	}
}

func TestEachStateIsInOneFamily(t *testing.T) {
	states := []lexer.State{lexer.Start}
	for _, family := range Families {
		states = append(states, family.states()[1:]...)
	}
	assert.ElementsMatch(t, Whole.states(), states)
}

func TestADiagramShowsEveryStateAndLabelWithNothingAcrossThem(t *testing.T) {
	for _, family := range append(Families, Whole) {
		var want []string
		if family == Whole {
			want = []string{aboutAccepting, aboutLetters}
		}
		for _, state := range family.states() {
			want = append(want, state.String())
			for _, edge := range family.edgesFrom(state) {
				want = append(want, edge.words()...)
			}
		}
		figure := figuretest.Record(family.Drawing())
		assert.ElementsMatch(t, want, figure.Texts)
		figure.RequireClear(t, figure.TextArea)
		figure.RequireReadableOnA4(t)
	}
}

func TestGraphvizDrawsEveryState(t *testing.T) {
	tooltest.Need(t, "dot")
	dot := exec.Command("dot", "-Tplain")
	dot.Stdin = strings.NewReader(text(t, Whole.WriteDOT))
	drawn, err := dot.CombinedOutput()
	require.NoError(t, err, string(drawn))
	nodes := strings.Count(string(drawn), "\nnode ")
	assert.Equal(t, int(lexer.StateCount), nodes, "the entry point stands in for Stuck")
}
