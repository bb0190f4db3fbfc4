package bridge

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"parl/compiler"
	"parl/diag"
	"parl/lexer"
	"parl/parir"
)

var colourOperand = regexp.MustCompile(`^#[[:xdigit:]]{6}$`)

// Excerpt is the part of a work's text that is in view.
type Excerpt struct {
	Work Work `json:"work"`
	From int  `json:"from"`
	To   int  `json:"to"`
}

// Highlight is a piece of text and the style in which to show it.
type Highlight struct {
	From  int    `json:"from"`
	To    int    `json:"to"`
	Style string `json:"style"`
}

func highlight(excerpt Excerpt) ([]Highlight, error) {
	in, err := excerpt.Work.input()
	if err != nil {
		return nil, err
	}
	styles := in.sourceStyles
	if in.format != nil {
		styles = in.listingStyles
	}
	highlights, units := []Highlight{}, unitsOf(in.Text)
	for span, style := range styles {
		from, to := units.offset(span.Start), units.offset(span.End)
		if from > excerpt.To {
			break
		}
		if style != "" && from < to && to >= excerpt.From {
			highlights = append(highlights, Highlight{from, to, style})
		}
	}
	return highlights, nil
}

func (in input) sourceStyles(yield func(diag.Span, string) bool) {
	unit, _ := compiler.Scan(in.Source, in.options) // errors are analyse's business
	tokens := slices.Concat(unit.Tokens, unit.Comments)
	slices.SortFunc(tokens, func(a, b lexer.Token) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	for i, token := range tokens {
		style := styleOf(token.Kind)
		if token.Kind == lexer.Name && i+1 < len(tokens) && tokens[i+1].Kind == lexer.LeftParen {
			style = "function"
		}
		if !yield(token.Span, style) {
			return
		}
	}
}

func styleOf(kind lexer.Kind) string {
	switch kind {
	case lexer.Comment:
		return "comment"
	case lexer.Int, lexer.Float, lexer.Bool, lexer.Colour:
		return "type"
	case lexer.IntLiteral, lexer.FloatLiteral, lexer.True, lexer.False:
		return "literal"
	case lexer.ColourLiteral:
		return "colour"
	}
	if kind.IsKeyword() || kind.IsBuiltin() {
		return kind.Name()
	}
	return ""
}

// listingStyles goes by the shape of each line, so that it also serves a listing that does not load.
func (in input) listingStyles(yield func(diag.Span, string) bool) {
	for line := int32(1); line <= in.LineCount(); line++ {
		code := parir.CodeSpan(in.Source, line)
		text := in.Slice(code)
		operand := strings.TrimLeftFunc(text, unicode.IsLetter)
		split := code.End - diag.Pos(len(operand))
		operandStyle := "literal"
		switch operand = strings.TrimSpace(operand); {
		case strings.HasPrefix(operand, "."), strings.HasPrefix(strings.ToUpper(operand), "#PC"):
			operandStyle = "function"
		case strings.HasSuffix(operand, "]"):
			operandStyle = "type"
		case colourOperand.MatchString(operand):
			operandStyle, split = "colour", code.End-diag.Pos(len(operand))
		}
		if !yield(diag.Span{Start: code.Start, End: split}, "keyword") ||
			!yield(diag.Span{Start: split, End: code.End}, operandStyle) ||
			!yield(diag.Span{Start: code.End, End: in.LineSpan(line).End}, "comment") {
			return
		}
	}
}
