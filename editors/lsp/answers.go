package lsp

import (
	"fmt"
	"math"
	"slices"

	"go.lsp.dev/protocol"

	"parl/diag"
	"parl/editors/service"
)

// Each function here asks the service one question, and puts its answer in the protocol's terms.

var kinds = map[service.Kind]struct {
	completion protocol.CompletionItemKind
	symbol     protocol.SymbolKind
}{
	service.Variable:    {protocol.CompletionItemKindVariable, protocol.SymbolKindVariable},
	service.Function:    {protocol.CompletionItemKindFunction, protocol.SymbolKindFunction},
	service.Label:       {protocol.CompletionItemKindFunction, protocol.SymbolKindFunction},
	service.Builtin:     {completion: protocol.CompletionItemKindFunction},
	service.Keyword:     {completion: protocol.CompletionItemKindKeyword},
	service.Instruction: {completion: protocol.CompletionItemKindKeyword},
	service.Type:        {completion: protocol.CompletionItemKindClass},
}

// quickFixes offers the fixes of every message on the lines that the editor asks about.
func (f *file) quickFixes(params *protocol.CodeActionParams) (actions []protocol.CodeAction, _ error) {
	for _, message := range f.document().Messages() {
		diagnostic := f.diagnostic(message)
		if diagnostic.Range.End.Line < params.Range.Start.Line || diagnostic.Range.Start.Line > params.Range.End.Line {
			continue
		}
		for _, fix := range message.Fixes {
			actions = append(actions, protocol.CodeAction{
				Title: fix.Title, Kind: new(protocol.CodeActionKindQuickFix),
				IsPreferred: new(len(message.Fixes) == 1),
				Diagnostics: []protocol.Diagnostic{diagnostic}, Edit: f.workspaceEdit(fix.Edits),
			})
		}
	}
	return actions, nil
}

func (f *file) hover(params *protocol.HoverParams) (*protocol.Hover, error) {
	hover := f.document().Hover(f.pos(params.Position))
	if hover == nil {
		return nil, nil
	}
	// No line of code starts with a backtick, so none can end the block.
	text := fmt.Sprintf("```%s\n%s\n```\n%s", hover.Language, hover.Code, hover.Text)
	return &protocol.Hover{
		Range:    new(f.rangeOf(hover.Span)),
		Contents: &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: text},
	}, nil
}

func (f *file) definition(params *protocol.DefinitionParams) (*protocol.Location, error) {
	if span := f.document().Definition(f.pos(params.Position)); span != nil {
		return new(f.location(*span)), nil
	}
	return nil, nil
}

func (f *file) references(params *protocol.ReferenceParams) (locations []protocol.Location, _ error) {
	pos := f.pos(params.Position)
	spans := f.document().References(pos)
	if declaration := f.document().Definition(pos); declaration != nil && !params.Context.IncludeDeclaration {
		spans = slices.DeleteFunc(spans, func(span diag.Span) bool { return span == *declaration })
	}
	for _, span := range spans {
		locations = append(locations, f.location(span))
	}
	return locations, nil
}

func (f *file) completions(params *protocol.CompletionParams) (items []protocol.CompletionItem, _ error) {
	word, completions := f.document().Completions(f.pos(params.Position))
	replaced := f.rangeOf(word)
	for _, completion := range completions {
		item := protocol.CompletionItem{
			Label: completion.Word, Kind: kinds[completion.Kind].completion,
			Detail:   protocol.NewOptional(completion.Detail),
			TextEdit: &protocol.TextEdit{Range: replaced, NewText: completion.Word},
		}
		if completion.Description != "" {
			item.Documentation = protocol.String(completion.Description)
		}
		items = append(items, item)
	}
	return items, nil
}

func (f *file) signatureHelp(params *protocol.SignatureHelpParams) (*protocol.SignatureHelp, error) {
	help := f.document().SignatureHelp(f.pos(params.Position))
	if help == nil {
		return nil, nil
	}
	converted := &protocol.SignatureHelp{
		ActiveSignature: new(uint32(help.Active)),
		ActiveParameter: protocol.NewNullable(uint32(help.Argument)),
	}
	for _, signature := range help.Signatures {
		information := protocol.SignatureInformation{Label: signature.Text}
		if signature.Description != "" {
			information.Documentation = protocol.String(signature.Description)
		}
		for _, param := range signature.Params {
			label := protocol.ParameterInformationLabelTuple{uint32(param.Start), uint32(param.End)}
			information.Parameters = append(information.Parameters, protocol.ParameterInformation{Label: label})
		}
		converted.Signatures = append(converted.Signatures, information)
	}
	return converted, nil
}

func (f *file) rename(params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	edits, err := f.document().Rename(f.pos(params.Position), params.NewName)
	return f.workspaceEdit(edits), err
}

func (f *file) format(*protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	edits, err := f.document().Format()
	return f.textEdits(edits), err
}

func (f *file) colours(*protocol.DocumentColorParams) (colours []protocol.ColorInformation, _ error) {
	for _, colour := range f.document().Colours() {
		channel := func(shift int) float64 { return float64(colour.RGB>>shift&0xff) / 0xff }
		colours = append(colours, protocol.ColorInformation{
			Range: f.rangeOf(colour.Span),
			Color: protocol.Color{Red: channel(16), Green: channel(8), Blue: channel(0), Alpha: 1},
		})
	}
	return colours, nil
}

// spellColour writes the literal for a colour from the editor's picker.
func (f *file) spellColour(params *protocol.ColorPresentationParams) ([]protocol.ColorPresentation, error) {
	channel := func(share float64) int { return int(math.Round(min(max(share, 0), 1) * 0xff)) }
	picked := params.Color
	literal := fmt.Sprintf("#%02x%02x%02x", channel(picked.Red), channel(picked.Green), channel(picked.Blue))
	edit := protocol.TextEdit{Range: params.Range, NewText: literal}
	return []protocol.ColorPresentation{{Label: literal, TextEdit: edit}}, nil
}

func (f *file) hints(params *protocol.InlayHintParams) (hints []protocol.InlayHint, _ error) {
	for _, hint := range f.document().Hints(f.span(params.Range)) {
		hints = append(hints, protocol.InlayHint{
			Position: f.position(hint.At), Label: protocol.String(hint.Text), PaddingLeft: new(true),
		})
	}
	return hints, nil
}

func (f *file) outline(*protocol.DocumentSymbolParams) ([]protocol.DocumentSymbol, error) {
	return f.symbols(f.document().Outline()), nil
}

func (f *file) symbols(entries []service.Entry) (symbols []protocol.DocumentSymbol) {
	for _, entry := range entries {
		symbols = append(symbols, protocol.DocumentSymbol{
			Name: entry.Name, Kind: kinds[entry.Kind].symbol, Detail: new(entry.Detail),
			Range: f.rangeOf(entry.Span), SelectionRange: f.rangeOf(entry.NameSpan),
			Children: f.symbols(entry.Children),
		})
	}
	return symbols
}
