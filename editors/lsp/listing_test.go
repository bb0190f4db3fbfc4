package lsp_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// loop counts to three, and then calls a function. Each ; is a line end.
func loop(old, marked string) string {
	const text = ".main; push 1; oframe; push 0; push 0; push 0; st; // the test; push 3; push [0:0]; lt; " +
		"push #PC+4; cjmp; push #PC+12; jmp; push [0:0]; print; push 1; push [0:0]; add; push 0; push 0; st; " +
		"push #PC-15; jmp; push 0; push .f; call; cframe; halt; .f; ret"
	return strings.ReplaceAll(strings.Replace(text, old, marked, 1), "; ", "\n")
}

func TestMessagesOfAListing(t *testing.T) {
	e := open(t, "parir", loop("print", "pirnt"))
	e.assertMessage(isError, "17:pirnt", "unknown instruction")

	e.change(loop("#PC+12", "#PC+11"))
	e.assertMessage(isError, "14:push #PC+11", "")
	assert.Equal(t, []string{loop("", "")}, e.fixes())
	e.change(loop("", ""))
	assert.Empty(t, e.messages)

	e.change("Compiling...\n" + loop("", ""))
	e.assertMessage(isWarning, "1:Compiling...", "")
}

func TestHoverInAListing(t *testing.T) {
	assert.Equal(t, "```parir\nlt\n```\nPops a, b; pushes 1 if a < b, else 0. It has address 9.\n\n"+
		"Before it, the stack holds 2 values in the main program. Frames: level 0 has 1 slot, level 1 has 0 slots.",
		open(t, "parir", loop(" lt", " l‸t")).hover())
	assert.Contains(t, open(t, "parir", "pu\n‸add").hover(), "Pops a, b; pushes a + b. It has address 1.")
	assert.Empty(t, open(t, "parir", "pu‸\nadd").hover())
}

func TestJumpsLeadToTheirTargets(t *testing.T) {
	assert.Equal(t, "31:.f", open(t, "parir", loop("push .f", "push .‸f")).definition())
	assert.Equal(t, "9:push 3", open(t, "parir", loop("#PC-15", "#PC‸-15")).definition())
	assert.Equal(t, "16:push [0:0]", open(t, "parir", loop("cjmp", "cj‸mp")).definition())
	assert.Equal(t, []string{"27:push .f", "31:.f"}, open(t, "parir", loop("; .f", "; ‸.f")).references(nil))

	e := open(t, "parir", loop("print", "half typed")+"\npush 2\njmp\npush #PC+9")
	var hints []string
	for _, hint := range ask[[]struct {
		Position position
		Label    string
	}](e, "inlayHint", nil) {
		hints = append(hints, e.show(textRange{position{hint.Position.Line, 0}, hint.Position})+" "+hint.Label)
	}
	assert.Equal(t, []string{
		"12:push #PC+4 → line 16", "14:push #PC+12 → line 26", "24:push #PC-15 → line 9", "27:push .f → line 31",
		"33:push 2 → line 3", "35:push #PC+9 → outside the code",
	}, hints)
}

func TestCompletionInAListing(t *testing.T) {
	assert.Subset(t, open(t, "parir", ".main\n  pu‸").completions(), []string{"push", "pusha", "writebox"})
	e := open(t, "parir", ".main\npush .‸\n.area")
	assert.Equal(t, []string{".main", ".area"}, e.completions())
	assert.Equal(t, ".main\npush .area\n.area",
		e.apply([]textEdit{ask[[]completion](e, "completion", nil)[1].TextEdit}))
	assert.Empty(t, open(t, "parir", "halt // pu‸").completions())
}

func TestOutlineOfAListing(t *testing.T) {
	want := []symbol{{Name: ".main", Detail: "address 0"}, {Name: ".f", Detail: "address 29"}}
	assert.Equal(t, want, ask[[]symbol](open(t, "parir", loop("", "")), "documentSymbol", nil))
	assert.Equal(t, want, ask[[]symbol](open(t, "plaintext", loop("", "")), "documentSymbol", nil))
}
