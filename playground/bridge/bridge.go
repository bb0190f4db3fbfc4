// Package bridge is all that the playground's page can ask of the compiler and
// the machine. A request is a method's name and some JSON. A reply is JSON, and
// bytes beside it if there is a picture. src/protocol.ts gives the same types to the page.
//
// No call waits: a running program comes back every few milliseconds, and goes on
// only when the page asks again. So it can never outrun the page.
//
// Offsets into text count UTF-16 units, as the editor does.
package bridge

import (
	"encoding/json"
	"fmt"
	"time"

	"parl/vm/native/driver"
)

// Bridge holds the document and the run that a worker has.
type Bridge struct {
	now      func() time.Time
	compile  driver.Compiler
	document *document
	run      *run
}

// New returns a bridge with nothing loaded. Without a compiler of WebAssembly, it only interprets.
func New(compile driver.Compiler) *Bridge { return &Bridge{now: time.Now, compile: compile} }

// Reply is the answer to a call.
type Reply struct {
	JSON  []byte
	Bytes []byte // valid until the next call
}

// withBytes is a result that has bytes to send beside its JSON.
type withBytes interface{ bytes() []byte }

// File is a result to download.
type File struct {
	Note    string `json:"note"` // why it was cut short, if it was
	content []byte
}

func (f File) bytes() []byte { return f.content }

// Call answers one request. Its error is a message for the user.
func (b *Bridge) Call(method string, request []byte) (Reply, error) {
	switch method {
	case "catalogue":
		return answer(request, catalogue)
	case "highlight":
		return answer(request, highlight)
	case "analyse":
		return answer(request, b.analyse)
	case "hover":
		return answer(request, atCursor(b, (*document).hover))
	case "completions":
		return answer(request, atCursor(b, (*document).completions))
	case "signature":
		return answer(request, atCursor(b, (*document).signature))
	case "definition":
		return answer(request, atCursor(b, (*document).definition))
	case "references":
		return answer(request, atCursor(b, (*document).references))
	case "rename":
		return answer(request, atCursor(b, (*document).rename))
	case "format":
		return answer(request, atCursor(b, (*document).format))
	case "listing":
		return answer(request, listingFile)
	case "compare":
		return answer(request, b.compare)
	case "pack":
		return answer(request, pack)
	case "unpack":
		return answer(request, unpack)
	case "gif":
		return answer(request, b.recordGIF)
	case "load":
		return answer(request, b.load)
	}
	if b.run == nil {
		return Reply{}, fmt.Errorf("cannot %s: no program is loaded", method)
	}
	switch method {
	case "play":
		return answer(request, b.run.play)
	case "pause":
		return answer(request, b.run.pause)
	case "breakpoints":
		return answer(request, b.run.setBreakpoints)
	case "move":
		return answer(request, b.run.move)
	case "png":
		return answer(request, b.run.png)
	}
	return Reply{}, fmt.Errorf("there is no method %q", method)
}

func answer[Request, Result any](text []byte, method func(Request) (Result, error)) (reply Reply, err error) {
	var request Request
	if err := json.Unmarshal(text, &request); err != nil {
		return reply, err
	}
	result, err := method(request)
	if err != nil {
		return reply, err
	}
	if result, ok := any(result).(withBytes); ok {
		reply.Bytes = result.bytes()
	}
	reply.JSON, err = json.Marshal(result)
	return reply, err
}
