package lsp

import (
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"parl/internal/cli"
	"parl/internal/load"
)

// handler takes the parameters of a message as JSON, and returns the result as JSON.
type handler func(s *server, params []byte) ([]byte, error)

var handlers = map[string]handler{
	protocol.MethodInitialize: initialize,
	protocol.MethodShutdown:   shutdown,

	protocol.MethodTextDocumentDidOpen:   notification((*server).didOpen),
	protocol.MethodTextDocumentDidChange: notification((*server).didChange),
	protocol.MethodTextDocumentDidClose:  notification((*server).didClose),

	protocol.MethodTextDocumentCodeAction:        request((*file).quickFixes),
	protocol.MethodTextDocumentHover:             request((*file).hover),
	protocol.MethodTextDocumentDefinition:        request((*file).definition),
	protocol.MethodTextDocumentReferences:        request((*file).references),
	protocol.MethodTextDocumentCompletion:        request((*file).completions),
	protocol.MethodTextDocumentSignatureHelp:     request((*file).signatureHelp),
	protocol.MethodTextDocumentRename:            request((*file).rename),
	protocol.MethodTextDocumentFormatting:        request((*file).format),
	protocol.MethodTextDocumentDocumentColor:     request((*file).colours),
	protocol.MethodTextDocumentColorPresentation: request((*file).spellColour),
	protocol.MethodTextDocumentInlayHint:         request((*file).hints),
	protocol.MethodTextDocumentDocumentSymbol:    request((*file).outline),
}

var null = []byte("null")

// initialize reads nothing of what the editor says of itself: the answers suit every editor.
func initialize(*server, []byte) ([]byte, error) {
	const yes = protocol.Boolean(true)
	return protocol.Marshal(&protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "parlc", Version: protocol.NewOptional(cli.Version)},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull),
			},
			CompletionProvider:         &protocol.CompletionOptions{TriggerCharacters: []string{"."}},
			SignatureHelpProvider:      &protocol.SignatureHelpOptions{TriggerCharacters: []string{"(", ",", " "}},
			CodeActionProvider:         yes,
			HoverProvider:              yes,
			DefinitionProvider:         yes,
			ReferencesProvider:         yes,
			RenameProvider:             yes,
			DocumentFormattingProvider: yes,
			ColorProvider:              yes,
			InlayHintProvider:          yes,
			DocumentSymbolProvider:     yes,
		},
	})
}

func shutdown(s *server, _ []byte) ([]byte, error) {
	s.shutDown = true
	return null, nil
}

func decode[Params any](encoded []byte) (*Params, error) {
	params := new(Params)
	if err := protocol.Unmarshal(encoded, params); err != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
	}
	return params, nil
}

func notification[Params any](act func(*server, *Params)) handler {
	return func(s *server, encoded []byte) ([]byte, error) {
		params, err := decode[Params](encoded)
		if err == nil {
			act(s, params)
		}
		return null, err
	}
}

// request makes the handler of a question about one file.
func request[Params, Result any](answer func(*file, *Params) (Result, error)) handler {
	type aboutAFile struct {
		TextDocument protocol.TextDocumentIdentifier `json:"textDocument"`
	}
	return func(s *server, encoded []byte) ([]byte, error) {
		params, err := decode[Params](encoded)
		if err != nil {
			return nil, err
		}
		about, err := decode[aboutAFile](encoded)
		if err != nil {
			return nil, err
		}
		f := s.files[about.TextDocument.URI]
		if f == nil {
			return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "%q is not open", about.TextDocument.URI)
		}
		result, err := answer(f, params)
		if err != nil {
			return nil, jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), err.Error())
		}
		return protocol.Marshal(result)
	}
}

func (s *server) didOpen(params *protocol.DidOpenTextDocumentParams) {
	opened := params.TextDocument
	// The service goes by the name, but the editor's word for the language counts for more.
	name := string(opened.URI)
	if byLanguage := "file." + string(opened.LanguageID); load.KindOfName(byLanguage) != load.Other {
		name = byLanguage
	}
	s.update(newFile(opened.URI, name, opened.Text, opened.Version, s.options))
}

func (s *server) didChange(params *protocol.DidChangeTextDocumentParams) {
	for _, change := range params.ContentChanges {
		f := s.files[params.TextDocument.URI]
		if whole, ok := change.(*protocol.TextDocumentContentChangeWholeDocument); ok && f != nil {
			s.update(newFile(f.uri, f.source.Name, whole.Text, params.TextDocument.Version, s.options))
		}
	}
}

func (s *server) update(f *file) { s.files[f.uri], s.outdated[f.uri] = f, true }

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) {
	delete(s.files, params.TextDocument.URI)
	s.outdated[params.TextDocument.URI] = true
}
