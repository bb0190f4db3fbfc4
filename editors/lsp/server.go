// Package lsp serves package service to editors, by the Language Server Protocol.
//
// It handles one message at a time, in order. Answers take milliseconds, so a request that
// is cancelled is simply answered, as the protocol allows.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"parl/internal/cli"
	"parl/internal/load"
)

type server struct {
	stream   jsonrpc2.Stream
	options  load.Options
	files    map[uri.URI]*file
	outdated map[uri.URI]bool // the files whose messages the editor has yet to get
	shutDown bool
}

// received is a message, or the reason why what came in was none.
type received struct {
	message jsonrpc2.Message
	err     error
}

// Serve answers an editor until it says to exit, or closes the input.
func Serve(ctx context.Context, in io.ReadCloser, out io.Writer, options load.Options) error {
	s := &server{
		stream: jsonrpc2.NewStream(struct {
			io.ReadCloser
			io.Writer
		}{in, out}),
		options: options, files: map[uri.URI]*file{}, outdated: map[uri.URI]bool{},
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	inbox := make(chan received, 64)
	go s.read(ctx, inbox)

	for next := range inbox {
		var err error
		switch message := next.message.(type) {
		case nil:
			err = s.reply(ctx, jsonrpc2.ID{}, nil, next.err)
		case *jsonrpc2.Call:
			result, refusal := s.handle(message.Method(), message.Params())
			err = s.reply(ctx, message.ID(), result, refusal)
		case *jsonrpc2.Notification:
			if message.Method() == protocol.MethodExit {
				return s.exit()
			}
			_, _ = s.handle(message.Method(), message.Params()) // a notification gets no answer, even if it is bad
		}
		// While someone types faster than the text is checked, only its last version matters.
		if err == nil && len(inbox) == 0 {
			err = s.publish(ctx)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// read fills the inbox until the input ends. The library's own connection would end at the first
// message that it cannot read.
func (s *server) read(ctx context.Context, inbox chan<- received) {
	defer close(inbox)
	for {
		message, _, err := s.stream.Read(ctx)
		_, malformed := errors.AsType[*jsonrpc2.Error](err)
		if errors.Is(err, jsonrpc2.ErrInvalidHeader) {
			continue
		} else if err != nil && !malformed {
			return
		}
		select {
		case inbox <- received{detach(message), err}:
		case <-ctx.Done():
			return
		}
	}
}

// detach copies a request out of the stream's buffer, which the next read overwrites.
func detach(message jsonrpc2.Message) jsonrpc2.Message {
	switch request := message.(type) {
	case *jsonrpc2.Call:
		return jsonrpc2.NewCall(request.ID(), strings.Clone(request.Method()), slices.Clone(request.Params()))
	case *jsonrpc2.Notification:
		return jsonrpc2.NewNotification(strings.Clone(request.Method()), slices.Clone(request.Params()))
	}
	return message
}

// handle returns the result of a request as JSON.
func (s *server) handle(method string, params []byte) (result []byte, err error) {
	defer survive(method, &err)
	switch handler, known := handlers[method]; {
	case s.shutDown:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has been shut down")
	case !known:
		return nil, jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "there is no method %q", method)
	default:
		return handler(s, params)
	}
}

// survive turns a panic into an error, so that a bug in one answer does not cost all the others.
func survive(method string, err *error) {
	if cause := recover(); cause != nil {
		*err = jsonrpc2.Errorf(jsonrpc2.InternalError, "%s failed: %v", method, cause)
	}
}

func (s *server) reply(ctx context.Context, id jsonrpc2.ID, result []byte, refusal error) error {
	_, err := s.stream.Write(ctx, jsonrpc2.NewResponse(id, result, refusal))
	return err
}

// publish sends the messages of each file that has changed, or else says why it cannot.
func (s *server) publish(ctx context.Context) error {
	for name := range s.outdated {
		delete(s.outdated, name)
		method := protocol.MethodTextDocumentPublishDiagnostics
		params, err := s.messagesOf(name)
		if err != nil {
			method = protocol.MethodWindowLogMessage
			failure := &protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: err.Error()}
			params, err = protocol.Marshal(failure)
		}
		if err == nil {
			_, err = s.stream.Write(ctx, jsonrpc2.NewNotification(method, params))
		}
		if err != nil {
			return fmt.Errorf("cannot send the messages: %w", err)
		}
	}
	return nil
}

// messagesOf gives none for a file that has been closed.
func (s *server) messagesOf(name uri.URI) (encoded []byte, err error) {
	defer survive("checking", &err)
	params := &protocol.PublishDiagnosticsParams{URI: name, Diagnostics: []protocol.Diagnostic{}}
	if f := s.files[name]; f != nil {
		params.Version = protocol.NewOptional(f.version)
		for _, message := range f.document().Messages() {
			params.Diagnostics = append(params.Diagnostics, f.diagnostic(message))
		}
	}
	return protocol.Marshal(params)
}

// exit gives the code that the protocol asks for: 1 if there was no shutdown first.
func (s *server) exit() error {
	if !s.shutDown {
		return cli.Rejected
	}
	return nil
}
