package lsp_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	isError   = 1
	isWarning = 2
)

func TestMessagesAndFixesFollowEachEdit(t *testing.T) {
	e := open(t, "parl", "let count: int = 1;\n__print cuont;")
	e.assertMessage(isError, "2:cuont", "`cuont` is not declared\nhelp: did you mean `count`?")
	assert.Equal(t, []string{"let count: int = 1;\n__print count;"}, e.fixes())

	e.change("fun main() -> int { return 0; }")
	e.assertMessage(isWarning, "1:main", "never called")
	e.change(e.fixes()[0])
	assert.Empty(t, e.messages)

	e.change("let x: int = 1;\nx = true;")
	assert.Equal(t, "`x` is declared here", e.messages[0].RelatedInformation[0].Message)
	e.notify("textDocument/didClose", object{"textDocument": object{"uri": fileURI}})
	e.awaitMessages()
	assert.Empty(t, e.messages)
}

func TestTheDialectCommentIsHeeded(t *testing.T) {
	e := open(t, "parl", "// dialect: course\nlet x: int; __print x;")
	e.assertMessage(isError, "2:x", "the course's PArL has no")
	e.change("// dialect: pixardis\n__pix‸el 1, 2, #ff0000;")
	assert.Empty(t, e.messages)
	assert.Contains(t, e.hover(), "__pixel x: int, y: int, c: colour")
}

func TestPositionsAfterEmojiTabsAndCRLF(t *testing.T) {
	e := open(t, "parl", "// 🎨\r\n\t/* 🎨é🎨 */\tlet total: int = 1;\r\n/* 😀 */ __print to‸tal + nope;\r\n")
	e.assertMessage(isError, "3:nope", "not declared")
	assert.Equal(t, "2:total", e.definition())
	assert.Equal(t, position{2, 25}, e.messages[0].Range.Start)
}

func TestHoverInAProgram(t *testing.T) {
	const start = "let n: int = 1; let a: float[3] = [0.5];\n"
	for text, want := range map[string]string{
		"__print ‸n;":                               "```parl\nn: int\n```\nSlot 0, at level 0 from here: `[0:0]`.",
		"{ { __print a‸[0]; } }":                    "a: float[3]\n```\nSlots 1 to 3, at level 2 from here: `[1:2]`.",
		"fun f(p: int) -> int { return p + n‸; }":   "`[0:^1]`",
		"fun f(p: int) -> int { return ‸p + n; }":   "p: int\n```\nSlot 0, at level 0",
		"fun f(p: int) -> int { return p; } f‸(1);": "fun f(p: int) -> int",
		"__print __re‸ad 1, 2;":                     "__read x: int, y: int -> colour\n```\nThe colour of a pixel",
		"__print 1 ‸< 2;":                           "1 < 2: bool",
		"while (n >) { __print ‸n;":                 "n: int",
	} {
		assert.Contains(t, open(t, "parl", start+text).hover(), want, text)
	}
	assert.Empty(t, open(t, "parl", start+"// n‸").hover())
}

func TestDefinitionAndReferences(t *testing.T) {
	e := open(t, "parl",
		"let x: int = 1;\n{ let x: int = 2;\n__print x; }\nx = f(‸x);\nfun f(x: int) -> int { return x; }")
	assert.Equal(t, "1:x", e.definition())
	assert.Equal(t, []string{"1:x", "4:x", "4:x"}, e.references(nil))
	assert.Equal(t, []string{"4:x", "4:x"}, e.references(object{"context": object{"includeDeclaration": false}}))

	e.change("__print f‸(1);\nfun f(x int) -> int { return x; }")
	assert.Equal(t, "2:f", e.definition(), "a broken function keeps its name")
}

func TestSwatchesAndThePicker(t *testing.T) {
	for language, text := range map[string]string{
		"parl": "/* #000000 */ __clear #FF0033;", "parir": "PUSH  #FF0033 // #000000\n.main",
	} {
		e := open(t, language, text)
		colours := ask[[]struct {
			Range textRange
			Color object
		}](e, "documentColor", nil)
		require.Len(t, colours, 1)
		assert.Equal(t, "1:#FF0033", e.show(colours[0].Range))
		assert.Equal(t, object{"red": 1.0, "green": 0.0, "blue": 0.2, "alpha": 1.0}, colours[0].Color)

		picked := object{"color": object{"red": 0.5, "green": 1, "blue": 0, "alpha": 0.3}}
		assert.Equal(t, "#80ff00",
			ask[[]struct{ TextEdit textEdit }](e, "colorPresentation", picked)[0].TextEdit.NewText)
	}
}

func TestCompletionOffersWhatIsInScope(t *testing.T) {
	const start = "let outer: int = 1;\n{ let gone: int = 2; }\nfun later() -> int { let own: int = 1; return own; }\n"
	names := func(text string) (names []string) {
		const variable, function = 6, 3
		for _, item := range ask[[]completion](open(t, "parl", start+text), "completion", nil) {
			if item.Kind == variable || item.Kind == function && item.Label[0] != '_' {
				names = append(names, item.Label)
			}
		}
		return names
	}
	for text, want := range map[string][]string{
		"‸\nlet after: int = 1;":                           {"outer", "later"},
		"let self: int = ‸":                                {"outer", "later"},
		"let done: int = 1; ou‸":                           {"done", "outer", "later"},
		"for (let i: int = 0; i < ‸":                       {"i", "outer", "later"},
		"for (let i: int = 0; i < 3; i = i + 1) { }\n‸":    {"outer", "later"},
		"fun f(p: int) -> int {\n  if (p > 0) { }\n  ‸":    {"p", "outer", "f", "later"},
		"fun f(p: int) -> int { fun g() -> int { ‸ } }":    {"g", "outer", "f", "later"},
		"if (true) { let outer: bool = true; __print o‸ }": {"outer", "later"},
	} {
		assert.Equal(t, want, names(text), text)
	}

	assert.Subset(t, open(t, "parl", "__wr‸").completions(), []string{"__write", "__write_box", "while", "true"})
	assert.Equal(t, []string{"int", "float", "bool", "colour"}, open(t, "parl", "let x: c‸").completions())
	for _, text := range []string{"// a‸", "let na‸", "__clear #ff‸", "__print 1‸"} {
		assert.Empty(t, open(t, "parl", text).completions(), text)
	}
	e := open(t, "parl", "let total: int = 1; __print to‸;")
	assert.Equal(t, "let total: int = 1; __print total;",
		e.apply([]textEdit{ask[[]completion](e, "completion", nil)[0].TextEdit}))
}

func TestSignatureHelp(t *testing.T) {
	const start = "let red: colour = #ff0000; fun f(a: int[2], b: float) -> int { return 1; }\n"
	for text, want := range map[string]string{
		"f(‸":                          "f(‹a: int[2]›, b: float) -> int",
		"f([1, 2], ‸);":                "f(a: int[2], ‹b: float›) -> int",
		"f([1, ‸":                      "f(‹a: int[2]›, b: float) -> int",
		"__write f([1, 2], 0.5), ‸":    "__write x: int, ‹y: int›, c: colour",
		"__write red, ‸":               "__write c: colour, ‹x: int›, y: int",
		"__write __width, 2, __read ‸": "__read ‹x: int›, y: int -> colour",
		"__write __random_int 3, ‸":    "__write x: int, ‹y: int›, c: colour",
		"__print 1; ‸":                 "",
		"fun g(‸":                      "",
	} {
		assert.Equal(t, want, open(t, "parl", start+text).signature(), text)
	}
}

func TestRename(t *testing.T) {
	rename := func(text, name string) string {
		e := open(t, "parl", text)
		var edit workspaceEdit
		if err := e.try("rename", object{"newName": name}, &edit); err != nil {
			return err.Error()
		}
		return e.apply(edit.Changes[fileURI])
	}
	const nested = "let a: int = 1;\nlet b: int = 2;\n{ let c: int = 3;\n__print a + c; }"
	for _, c := range []struct{ text, name, want string }{
		{"let ‸x: int = 1; { let x: int = x; }", "y", "let y: int = 1; { let x: int = y; }"},
		{"fun f(‸n: int) -> int { return f(n); }", "m", "fun f(m: int) -> int { return f(m); }"},
		{"let ‸x: int = 1; __print x; let z: bool = 1;", "y", "let y: int = 1; __print y; let z: bool = 1;"},
		{"let ‸" + nested[4:], "b", "`b` is already declared in this scope, on line 2"},
		{"let ‸" + nested[4:], "c", "on line 4, `c` would then mean something else"},
		{nested[:len(nested)-4] + "‸c; }", "a", "on line 4, `a` would then mean something else"},
		{"let ‸x: int = 1;", "while", "`while` cannot be a name"},
		{"let ‸x: int = 1;", "y // z", "`y // z` cannot be a name"},
		{"let ‸x: int = 1;", "", "`` cannot be a name"},
		{"let ‸x: int = 1; __print x +;", "y", "mend the errors first: they may hide a use of the name"},
		{"__print ‸1;", "y", "there is no variable or function here to rename"},
	} {
		assert.Equal(t, c.want, rename(c.text, c.name), c.text)
	}
}

func TestFormatting(t *testing.T) {
	e := open(t, "parl", "if(1){__print 1;} // 🎨\r\n")
	assert.Equal(t, "if (1) {\r\n    __print 1;\r\n} // 🎨\r\n", e.apply(ask[[]textEdit](e, "formatting", nil)))
	e.change("if(true){__print 1}")
	assert.Empty(t, ask[[]textEdit](e, "formatting", nil))
}

func TestOutlineOfAProgram(t *testing.T) {
	e := open(t, "parl", "let a: int[] = [1, 2];\nfun f(n: int) -> bool { if (n > 0) { let b: bool = ; } }")
	assert.Equal(t, []symbol{
		{Name: "a", Detail: "int[2]"},
		{Name: "f", Detail: "(n: int) -> bool", Children: []symbol{{Name: "b", Detail: "bool"}}},
	}, ask[[]symbol](e, "documentSymbol", nil))
}
