package lsp_test

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.lsp.dev/jsonrpc2"

	"parl/editors/lsp"
	"parl/internal/load"
)

type object = map[string]any

type position struct{ Line, Character int }

type textRange struct{ Start, End position }

type textEdit struct {
	Range   textRange
	NewText string
}

type workspaceEdit struct{ Changes map[string][]textEdit }

type diagnostic struct {
	Range              textRange
	Severity           int
	Message            string
	RelatedInformation []struct{ Message string }
}

const fileURI = "file:///a%20folder/drawing"

// editor talks to a server through the protocol. It counts positions by itself, as a real one does.
type editor struct {
	t        testing.TB
	input    io.WriteCloser
	stream   jsonrpc2.Stream
	ended    chan error
	lastID   int64
	text     string
	cursor   position
	messages []diagnostic
}

func newEditor(t testing.TB) *editor {
	serverIn, input := io.Pipe()
	output, serverOut := io.Pipe()
	e := &editor{t: t, input: input, ended: make(chan error, 1)}
	e.stream = jsonrpc2.NewStream(struct {
		io.Reader
		io.WriteCloser
	}{output, input})
	go func() { e.ended <- lsp.Serve(t.Context(), serverIn, serverOut, load.Options{}) }()
	t.Cleanup(func() { _ = input.Close() })
	require.NoError(t, e.call("initialize", object{"capabilities": object{}}, new(object)))
	e.notify("initialized", object{})
	return e
}

// open opens a text in which ‸ marks the cursor.
func open(t testing.TB, language, text string) *editor {
	e := newEditor(t)
	e.place(text)
	e.notify("textDocument/didOpen", object{
		"textDocument": object{"uri": fileURI, "languageId": language, "version": 1, "text": e.text},
	})
	e.awaitMessages()
	return e
}

func (e *editor) change(text string) {
	e.place(text)
	e.notify("textDocument/didChange", object{
		"textDocument": object{"uri": fileURI, "version": 2}, "contentChanges": []object{{"text": e.text}},
	})
	e.awaitMessages()
}

func (e *editor) place(text string) {
	before, after, _ := strings.Cut(text, "‸")
	line := before[strings.LastIndex(before, "\n")+1:]
	e.text, e.cursor = before+after, position{strings.Count(before, "\n"), len(utf16.Encode([]rune(line)))}
}

func (e *editor) send(message jsonrpc2.Message) {
	_, err := e.stream.Write(e.t.Context(), message)
	require.NoError(e.t, err)
}

func (e *editor) receive() jsonrpc2.Message {
	message, _, err := e.stream.Read(e.t.Context())
	require.NoError(e.t, err)
	return message
}

func (e *editor) encode(params any) []byte {
	encoded, err := json.Marshal(params)
	require.NoError(e.t, err)
	return encoded
}

func (e *editor) notify(method string, params any) {
	e.send(jsonrpc2.NewNotification(method, e.encode(params)))
}

func (e *editor) awaitMessages() {
	published := e.receive().(*jsonrpc2.Notification)
	require.Equal(e.t, "textDocument/publishDiagnostics", published.Method(), "%s\n%s", published.Params(), e.text)
	var params struct{ Diagnostics []diagnostic }
	require.NoError(e.t, json.Unmarshal(published.Params(), &params))
	e.messages = params.Diagnostics
}

// call leaves the answer undecoded if result is nil.
func (e *editor) call(method string, params, result any) error {
	e.lastID++
	e.send(jsonrpc2.NewCall(jsonrpc2.NewNumberID(e.lastID), method, e.encode(params)))
	response := e.receive().(*jsonrpc2.Response)
	if response.Err() != nil || result == nil {
		return response.Err()
	}
	return json.Unmarshal(response.Result(), result)
}

// try asks about the cursor, or about the whole text if the method takes a range.
func (e *editor) try(method string, more object, result any) error {
	at := object{"line": e.cursor.Line, "character": e.cursor.Character}
	params := object{
		"textDocument": object{"uri": fileURI}, "position": at,
		"range": object{"start": object{"line": 0, "character": 0}, "end": object{"line": 1 << 30, "character": 0}},
		"context": object{"includeDeclaration": true, "diagnostics": []object{}, "triggerKind": 1,
			"isRetrigger": false},
		"options": object{"tabSize": 4, "insertSpaces": true}, "newName": "renamed",
	}
	for key, value := range more {
		params[key] = value
	}
	return e.call("textDocument/"+method, params, result)
}

func ask[Result any](e *editor, method string, more object) (result Result) {
	require.NoError(e.t, e.try(method, more, &result))
	return result
}

func (e *editor) offset(at position) int {
	lines := strings.SplitAfter(e.text, "\n")
	before := string(utf16.Decode(utf16.Encode([]rune(lines[at.Line]))[:at.Character]))
	return len(strings.Join(lines[:at.Line], "")) + len(before)
}

// show gives the line of a range, from 1, and its text.
func (e *editor) show(r textRange) string {
	return fmt.Sprintf("%d:%s", r.Start.Line+1, e.text[e.offset(r.Start):e.offset(r.End)])
}

func (e *editor) apply(edits []textEdit) string {
	text := e.text
	for _, edit := range slices.Backward(edits) {
		text = text[:e.offset(edit.Range.Start)] + edit.NewText + text[e.offset(edit.Range.End):]
	}
	return text
}

func (e *editor) assertMessage(severity int, place, text string) {
	e.t.Helper()
	if assert.Len(e.t, e.messages, 1) {
		assert.Equal(e.t, severity, e.messages[0].Severity)
		assert.Equal(e.t, place, e.show(e.messages[0].Range))
		assert.Contains(e.t, e.messages[0].Message, text)
	}
}

func (e *editor) fixes() (texts []string) {
	for _, action := range ask[[]struct{ Edit workspaceEdit }](e, "codeAction", nil) {
		texts = append(texts, e.apply(action.Edit.Changes[fileURI]))
	}
	return texts
}

func (e *editor) hover() string {
	return ask[struct{ Contents struct{ Value string } }](e, "hover", nil).Contents.Value
}

func (e *editor) definition() string {
	return e.show(ask[struct{ Range textRange }](e, "definition", nil).Range)
}

func (e *editor) references(more object) (places []string) {
	for _, location := range ask[[]struct{ Range textRange }](e, "references", more) {
		places = append(places, e.show(location.Range))
	}
	return places
}

type completion struct {
	Label    string
	Kind     int
	TextEdit textEdit
}

func (e *editor) completions() (labels []string) {
	for _, item := range ask[[]completion](e, "completion", nil) {
		labels = append(labels, item.Label)
	}
	return labels
}

// signature gives the active signature, with ‹› around the active parameter.
func (e *editor) signature() string {
	help := ask[*struct {
		ActiveSignature, ActiveParameter int
		Signatures                       []struct {
			Label      string
			Parameters []struct{ Label [2]int }
		}
	}](e, "signatureHelp", nil)
	if help == nil {
		return ""
	}
	signature := help.Signatures[help.ActiveSignature]
	param := signature.Parameters[help.ActiveParameter].Label
	return signature.Label[:param[0]] + "‹" + signature.Label[param[0]:param[1]] + "›" + signature.Label[param[1]:]
}

type symbol struct {
	Name, Detail string
	Children     []symbol
}
