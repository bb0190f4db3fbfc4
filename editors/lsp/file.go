package lsp

import (
	"slices"
	"sync"
	"unicode/utf16"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"parl/diag"
	"parl/editors/service"
	"parl/internal/load"
)

// file is one version of an open text. It translates between the service's byte offsets
// and the protocol's positions, which count lines and UTF-16 units from 0.
type file struct {
	uri      uri.URI
	version  int32
	source   *diag.Source
	document func() service.Document // analyses the text when it is first needed
	wide     []diag.Pos              // the characters that take two units, such as emoji
}

func newFile(uri uri.URI, name, text string, version int32, options load.Options) *file {
	f := &file{uri: uri, version: version, source: diag.NewSource(name, text)}
	f.document = sync.OnceValue(func() service.Document { return service.Open(f.source, options) })
	for at, r := range text {
		if utf16.RuneLen(r) == 2 {
			f.wide = append(f.wide, diag.Pos(at))
		}
	}
	return f
}

func (f *file) position(pos diag.Pos) protocol.Position {
	place := f.source.Place(pos)
	first, _ := slices.BinarySearch(f.wide, f.source.LineSpan(place.Line).Start)
	end, _ := slices.BinarySearch(f.wide, pos)
	return protocol.Position{Line: uint32(place.Line - 1), Character: uint32(int(place.Column) - 1 + end - first)}
}

// pos takes a position past the end of its line, or of the text, for that end.
func (f *file) pos(position protocol.Position) diag.Pos {
	if position.Line >= uint32(f.source.LineCount()) {
		return diag.Pos(len(f.source.Text))
	}
	line := f.source.LineSpan(int32(position.Line) + 1)
	units := uint32(0)
	for offset, r := range f.source.Slice(line) {
		if units >= position.Character {
			return line.Start + diag.Pos(offset)
		}
		units += uint32(utf16.RuneLen(r))
	}
	return line.End
}

func (f *file) rangeOf(span diag.Span) protocol.Range {
	return protocol.Range{Start: f.position(span.Start), End: f.position(span.End)}
}

func (f *file) span(r protocol.Range) diag.Span {
	return diag.Span{Start: f.pos(r.Start), End: f.pos(r.End)}
}

func (f *file) location(span diag.Span) protocol.Location {
	return protocol.Location{URI: f.uri, Range: f.rangeOf(span)}
}

func (f *file) textEdits(edits []diag.Edit) (converted []protocol.TextEdit) {
	for _, edit := range edits {
		converted = append(converted, protocol.TextEdit{Range: f.rangeOf(edit.Span), NewText: edit.Text})
	}
	return converted
}

func (f *file) workspaceEdit(edits []diag.Edit) *protocol.WorkspaceEdit {
	return &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{f.uri: f.textEdits(edits)}}
}

func (f *file) diagnostic(message *diag.Diagnostic) protocol.Diagnostic {
	converted := protocol.Diagnostic{
		Range: f.rangeOf(message.Span), Severity: protocol.DiagnosticSeverityError,
		Source: protocol.NewOptional("parlc"),
	}
	if message.Severity == diag.Warning {
		converted.Severity = protocol.DiagnosticSeverityWarning
	}
	text := message.Message
	for _, note := range message.Notes {
		// A listing's note may point into the source that its marks speak of, which is not this file.
		if note.Source == message.Source {
			related := protocol.DiagnosticRelatedInformation{Location: f.location(note.Span), Message: note.Message}
			converted.RelatedInformation = append(converted.RelatedInformation, related)
		} else {
			text += "\nnote: " + note.Message
		}
	}
	if message.Help != "" {
		text += "\nhelp: " + message.Help
	}
	converted.Message = protocol.String(text)
	return converted
}
