package lsp_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.lsp.dev/jsonrpc2"

	"parl/compiler"
	"parl/diag"
	"parl/examples"
	"parl/internal/cli"
	"parl/internal/testkit/runtest"
	"parl/parir"
)

var everyQuestion = []string{
	"hover", "definition", "references", "completion", "signatureHelp", "rename",
	"formatting", "codeAction", "documentColor", "inlayHint", "documentSymbol",
}

// askEverything requires an answer to each question, or a reasoned refusal to rename.
func (e *editor) askEverything() {
	const requestFailed = -32803
	for _, method := range everyQuestion {
		if err := e.try(method, nil, nil); err != nil {
			require.True(e.t, method == "rename" &&
				err.(*jsonrpc2.Error).Code == requestFailed, //nolint:errorlint // It comes unwrapped.
				"%s: %v, for:\n%s", method, err, e.text)
		}
	}
}

func typeOut(t *testing.T, language, text string) {
	t.Parallel()
	e := open(t, language, "")
	for at, r := range text {
		e.change(text[:at] + string(r) + "‸")
		e.askEverything()
	}
	assert.Empty(t, e.messages)
}

func TestTypingEachExample(t *testing.T) {
	for _, example := range examples.All() {
		t.Run(example.Name, func(t *testing.T) { typeOut(t, "parl", example.Text) })
	}
	t.Run("a listing", func(t *testing.T) { typeOut(t, "parir", loop("", "")) })
}

func FuzzQuestions(f *testing.F) {
	f.Add("fun f(a: int[2] { let 🎨 = __write f(a, ‸[1); for (let i", false)
	f.Add("push #PC+‸4\n.main\n.main\npush #12345\njmp", true)
	f.Fuzz(func(t *testing.T, text string, isListing bool) {
		open(t, map[bool]string{false: "parl", true: "parir"}[isListing], strings.ToValidUTF8(text, "")).askEverything()
	})
}

func TestNothingBadEndsTheServer(t *testing.T) {
	e := open(t, "parl", "let ‸x: int = 1; __print x;")
	for _, body := range []string{
		`{not json`, `[]`, `42`, `{"jsonrpc": "1.0", "id": 1, "method": "shutdown"}`,
		`{"jsonrpc": "2.0", "id": 1, "method": "no/such"}`,
		`{"jsonrpc": "2.0", "id": 1, "method": "textDocument/hover"}`,
		`{"jsonrpc": "2.0", "id": 1, "method": "textDocument/hover", "params": {"position": "here"}}`,
		`{"jsonrpc": "2.0", "id": 1, "method": "textDocument/hover", "params": {"textDocument": {"uri": "file:///b"}}}`,
	} {
		_, err := fmt.Fprintf(e.input, "Content-Length: %d\r\n\r\n%s", len(body), body)
		require.NoError(t, err)
		assert.Error(t, e.receive().(*jsonrpc2.Response).Err(), body)
	}
	_, err := io.WriteString(e.input, "no header\r\n\r\n")
	require.NoError(t, err)
	e.notify("no/such", object{})
	e.notify("textDocument/didChange", object{"contentChanges": 7})
	e.notify("$/cancelRequest", object{"id": e.lastID + 1})
	assert.Contains(t, e.hover(), "x: int")

	e.cursor = position{1 << 31, 1 << 31}
	e.askEverything()
}

func TestRequestsThatArriveTogetherAreAnsweredInOrder(t *testing.T) {
	const count = 20
	e := open(t, "parl", "")
	for i := range count {
		e.send(jsonrpc2.NewCall(jsonrpc2.NewNumberID(int64(i)), "textDocument/colorPresentation", e.encode(object{
			"textDocument": object{"uri": fileURI}, "color": object{"blue": float64(i) / 255},
		})))
	}
	for i := range count {
		assert.Contains(t, string(e.receive().(*jsonrpc2.Response).Result()), fmt.Sprintf("#%06x", i))
	}
}

func TestAFilePastTheLimit(t *testing.T) {
	for _, language := range []string{"parl", "parir"} {
		e := open(t, language, "‸"+strings.Repeat(" ", compiler.MaxSourceSize+1))
		e.assertMessage(isError, "1:", "larger than the limit of 16 MiB")
		e.askEverything()
	}
}

func TestExit(t *testing.T) {
	e := newEditor(t)
	require.NoError(t, e.call("shutdown", nil, nil))
	require.ErrorContains(t, e.try("hover", nil, nil), "shut down")
	e.notify("exit", nil)
	require.NoError(t, <-e.ended)

	e = newEditor(t)
	e.notify("exit", nil)
	assert.Equal(t, cli.Rejected, <-e.ended)

	e = newEditor(t)
	require.NoError(t, e.input.Close())
	assert.NoError(t, <-e.ended)
}

const tenLines = `fun step%[1]d(n: int, limit: int) -> int {
    let total: int = n * %[1]d + 1; // a running sum
    for (let i: int = 0; i < limit; i = i + 1) {
        if (total %% 2 == 0 and i > 3) {
            total = total / 2 + step%[2]d(i, limit - 1);
        }
        __write i, total, #ff8000;
    }
    return total;
}
`

// BenchmarkTenThousandLines times each answer through the protocol, both ends included.
func BenchmarkTenThousandLines(b *testing.B) {
	functions := func(count int) string {
		var text strings.Builder
		for i := range count {
			fmt.Fprintf(&text, tenLines, i, i/2)
		}
		return text.String()
	}
	program := functions(1000)
	listing := runtest.Compile(b, diag.NewSource("p", functions(85)), compiler.Options{},
		parir.WriteOptions{Bare: true})
	for _, c := range []struct{ language, text, slip string }{
		{"parl", program + "__print st‸ep7(1, 2);", program + "__print stpe7(1, 2) + 0.5; let x = 1"},
		{"parir", strings.Replace(listing, "push .", "push ‸.", 1), strings.Replace(listing, "#PC+4", "#PC+5", 1)},
	} {
		e := open(b, c.language, c.text)
		measure := func(name string, act func()) {
			b.Run(c.language+"/"+name, func(b *testing.B) {
				for b.Loop() {
					act()
				}
			})
		}
		measure("edit with slips", func() { e.change(c.slip) })
		measure("edit", func() { e.change(c.text) })
		for _, method := range everyQuestion {
			measure(method, func() { _ = e.try(method, nil, nil) })
		}
	}
}
