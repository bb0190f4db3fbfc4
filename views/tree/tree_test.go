package tree

import (
	"encoding/json"
	"encoding/xml"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/astnodes"
	"parl/classroom/progen"
	"parl/compiler"
	"parl/diag"
	"parl/internal/testkit/figuretest"
	"parl/internal/testkit/golden"
	"parl/internal/testkit/tooltest"
	"parl/visitors/printnodes"
)

func check(t *testing.T, name, text string) *compiler.Unit {
	unit, err := compiler.Check(diag.NewSource(name, text), compiler.Options{})
	require.NotNil(t, unit.Program, err)
	return unit
}

func everyNode(t *testing.T, name string) *compiler.Unit {
	text, err := os.ReadFile("../../testdata/every_node.parl")
	require.NoError(t, err)
	return check(t, name, string(text))
}

func describeNode(unit *compiler.Unit, node astnodes.Node, types bool) *printnodes.Node {
	return (&printnodes.PrintNodes{Source: unit.Source, Types: types}).Describe(node)
}

var formats = map[string]func(Tree, io.Writer) error{
	"text": Tree.WriteText, "ascii": Tree.WriteASCII, "json": Tree.WriteJSON, "xml": Tree.WriteXML,
	"dot": Tree.WriteDOT,
	"svg": func(t Tree, w io.Writer) error { return t.Drawing().WriteSVG(w) },
	"top-down.svg": func(t Tree, w io.Writer) error {
		t.TopDown = true
		return t.Drawing().WriteSVG(w)
	},
}

func render(t *testing.T, format string, unit *compiler.Unit, types bool) string {
	var out strings.Builder
	require.NoError(t, formats[format](Tree{Source: unit.Source, Root: describeNode(unit, unit.Program, types)}, &out))
	return out.String()
}

func TestGolden(t *testing.T) {
	unit := everyNode(t, "every_node.parl")
	golden.Equal(t, "testdata/untyped.text", render(t, "text", unit, false))
	for format := range formats {
		golden.Equal(t, "testdata/typed."+format, render(t, format, unit, true))
	}
}

func TestAProgramWithTypeErrorsHasATree(t *testing.T) {
	const want = "Program\n└─ Command __print\n   └─ Binary + : ?\n      ├─ Variable x : ?\n      └─ Literal 1 : int\n"
	assert.Equal(t, want, render(t, "text", check(t, "p", "__print x + 1;"), true))
}

const awkwardName = "a\"b\\ <script>&amp; ]]> é\x01\xff\uffff\n.parl"

func TestJSONHasRanges(t *testing.T) {
	type node struct {
		Kind     string
		Range    diag.Range
		Children []node
	}
	var document struct {
		File string
		Tree node
	}
	require.NoError(t, json.Unmarshal([]byte(render(t, "json", everyNode(t, awkwardName), true)), &document))
	assert.Equal(t, strings.ToValidUTF8(awkwardName, "\ufffd"), document.File)
	colour := diag.Range{Start: diag.Place{Line: 3, Column: 18}, End: diag.Place{Line: 3, Column: 25}}
	assert.Equal(t, node{"Literal", colour, []node{}}, document.Tree.Children[1].Children[0])
}

func TestAFileNameStaysTextInXMLAndSVG(t *testing.T) {
	const shown = "a\"b\\ <script>&amp; ]]> é\ufffd\ufffd\ufffd\ufffd.parl"
	var document struct {
		File  string `xml:"file,attr"`
		Title string `xml:"title"`
	}
	for _, format := range []string{"xml", "svg"} {
		require.NoError(t, xml.Unmarshal([]byte(render(t, format, everyNode(t, awkwardName), true)), &document))
	}
	assert.Equal(t, shown, document.File)
	assert.Equal(t, "Syntax tree of "+shown, document.Title)
}

func TestGraphvizDrawsTheDOT(t *testing.T) {
	tooltest.Need(t, "dot")
	dot := exec.Command("dot", "-Tplain")
	dot.Stdin = strings.NewReader(render(t, "dot", everyNode(t, awkwardName), true))
	drawn, err := dot.CombinedOutput()
	require.NoError(t, err, string(drawn))
	assert.Contains(t, string(drawn), `"<= : bool"`)
	assert.Equal(t, strings.Count(string(drawn), "\nnode ")-1, strings.Count(string(drawn), "\nedge "), "it is a tree")
}

func TestNoBoxTouchesAnotherOrALine(t *testing.T) {
	for seed := range uint64(12) {
		unit := check(t, "p", progen.Program(seed))
		tree := Tree{Source: unit.Source, Root: describeNode(unit, unit.Program, seed%2 == 0), TopDown: seed%4 < 2}
		figure := figuretest.Record(tree.Drawing())
		figure.RequireClear(t, figure.Boxes)
	}
}

func TestAFunctionFitsAPage(t *testing.T) {
	unit := everyNode(t, "p")
	function, err := printnodes.FindFunction(unit.Program, "tallest")
	require.NoError(t, err)
	for _, topDown := range []bool{false, true} {
		tree := Tree{Source: unit.Source, Root: describeNode(unit, function, false), TopDown: topDown}
		figuretest.Record(tree.Drawing()).RequireReadableOnA4(t)
	}
}

func TestOutputGrowsInStepWithADeepTree(t *testing.T) {
	chain := func(terms int) *compiler.Unit { return check(t, "p", "__print 1"+strings.Repeat(" + 1", terms)+";") }
	short, long := chain(1000), chain(10_000)
	for format := range formats {
		assert.Less(t, len(render(t, format, long, true)), 12*len(render(t, format, short, true)), format)
	}
}

func TestFindFunction(t *testing.T) {
	program := check(t, "p", `{ fun area() -> int { fun inner() -> int { return 1; } return 1; } }
		fun area() -> bool { return true; }`).Program
	for name, want := range map[string]string{"area": "() -> bool", "inner": "() -> int"} {
		function, err := printnodes.FindFunction(program, name)
		require.NoError(t, err)
		assert.Equal(t, want, function.Signature())
	}
	_, err := printnodes.FindFunction(program, "aera")
	assert.EqualError(t, err, "there is no function `aera`: did you mean `area`?")
}
