package tree

import (
	"encoding/json"
	"encoding/xml"
	"image"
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

func render(t *testing.T, format Format, unit *compiler.Unit, types bool) string {
	var out strings.Builder
	require.NoError(t, format.Write(&out, unit.Source, describeNode(unit, unit.Program, types)))
	return out.String()
}

func TestGolden(t *testing.T) {
	unit := everyNode(t, "every_node.parl")
	golden.Equal(t, "testdata/untyped.text", render(t, Text, unit, false))
	for _, format := range Formats {
		golden.Equal(t, "testdata/typed."+string(format), render(t, format, unit, true))
	}
}

func TestAProgramWithTypeErrorsHasATree(t *testing.T) {
	assert.Equal(t, "Program\n└─ Command __print\n   └─ Binary + : ?\n      ├─ Variable x : ?\n      └─ Literal 1 : int\n",
		render(t, Text, check(t, "p", "__print x + 1;"), true))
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
	require.NoError(t, json.Unmarshal([]byte(render(t, JSON, everyNode(t, awkwardName), true)), &document))
	assert.Equal(t, strings.ToValidUTF8(awkwardName, "\ufffd"), document.File)
	assert.Equal(t, node{"Literal", diag.Range{Start: diag.Place{Line: 3, Column: 18}, End: diag.Place{Line: 3, Column: 25}}, []node{}},
		document.Tree.Children[1].Children[0])
}

func TestAFileNameStaysTextInXMLAndSVG(t *testing.T) {
	const shown = "a\"b\\ <script>&amp; ]]> é\ufffd\ufffd\ufffd\ufffd.parl"
	var document struct {
		File  string `xml:"file,attr"`
		Title string `xml:"title"`
	}
	for _, format := range []Format{XML, SVG} {
		require.NoError(t, xml.Unmarshal([]byte(render(t, format, everyNode(t, awkwardName), true)), &document))
	}
	assert.Equal(t, shown, document.File)
	assert.Equal(t, "Syntax tree of "+shown, document.Title)
}

func TestGraphvizDrawsTheDOT(t *testing.T) {
	tooltest.Need(t, "dot")
	dot := exec.Command("dot", "-Tplain")
	dot.Stdin = strings.NewReader(render(t, DOT, everyNode(t, awkwardName), true))
	drawn, err := dot.CombinedOutput()
	require.NoError(t, err, string(drawn))
	assert.Contains(t, string(drawn), `"<= : bool"`)
	assert.Equal(t, strings.Count(string(drawn), "\nnode ")-1, strings.Count(string(drawn), "\nedge "), "it is a tree")
}

func TestNoBoxTouchesAnotherOrALine(t *testing.T) {
	for seed := range uint64(12) {
		unit := check(t, "p", progen.Program(seed))
		tree, width, height := layOut(describeNode(unit, unit.Program, seed%2 == 0))
		var boxes, lines []image.Rectangle
		tree.each(func(b *box) {
			boxes = append(boxes, image.Rect(b.x, b.y, b.x+b.width, b.y+boxHeight))
			for _, child := range b.children {
				trunk, from := child.x-branchLength, b.middle()
				if b.hangs() {
					from = b.y + boxHeight
				}
				lines = append(lines, image.Rect(trunk, from, child.x, child.middle()+1))
			}
		})
		for i, box := range boxes {
			require.True(t, box.In(image.Rect(0, 0, width, height)), "seed %d", seed)
			for _, others := range [][]image.Rectangle{boxes[:i], lines} {
				for _, other := range others {
					if box.Overlaps(other) {
						t.Fatalf("seed %d: %v overlaps %v", seed, box, other)
					}
				}
			}
		}
	}
}

func TestAFunctionFitsAPage(t *testing.T) {
	const pageWidth, pageHeight = 642, 971 // A4 within margins of 2 cm, at which size the text is 9 points
	unit := everyNode(t, "p")
	function, err := printnodes.FindFunction(unit.Program, "tallest")
	require.NoError(t, err)
	_, width, height := layOut(describeNode(unit, function, false))
	assert.Less(t, width, pageWidth)
	assert.Less(t, height, pageHeight)
}

func TestOutputGrowsInStepWithADeepTree(t *testing.T) {
	chain := func(terms int) *compiler.Unit { return check(t, "p", "__print 1"+strings.Repeat(" + 1", terms)+";") }
	short, long := chain(1000), chain(10_000)
	for _, format := range Formats {
		assert.Less(t, len(render(t, format, long, true)), 12*len(render(t, format, short, true)), format)
	}
}

func TestFindFunction(t *testing.T) {
	program := check(t, "p", "{ fun area() -> int { fun inner() -> int { return 1; } return 1; } } fun area() -> bool { return true; }").Program
	for name, want := range map[string]string{"area": "() -> bool", "inner": "() -> int"} {
		function, err := printnodes.FindFunction(program, name)
		require.NoError(t, err)
		assert.Equal(t, want, function.Signature())
	}
	_, err := printnodes.FindFunction(program, "aera")
	assert.EqualError(t, err, "there is no function `aera`: did you mean `area`?")
}
