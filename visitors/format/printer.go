package format

import (
	"strings"

	"parl/diag"
	"parl/lexer"
)

const (
	indentation = "    "
	// Deeper code is indented no further, so that the output grows in step with the input.
	deepestIndent = 24
)

// gap is what the formatter asks for between one token and the next.
type gap uint8

const (
	space      gap = 1 << iota
	mayBreak       // a line break, if the author had one
	mustBreak      // a line break
	unindented     // a line that starts here lines up with the statement or the opening bracket
	noBlank        // no blank line, even if the author had one
)

// printer sets down tokens, and the comments between them.
type printer struct {
	// What the author wrote, if the tree comes from a file, and how much of it has been used.
	text             string
	tokens, comments []lexer.Token
	used             diag.Pos

	out      []byte
	lineEnd  string
	gap      gap
	depth    int // the indentation of statements
	hang     int // the indentation of a line that continues a statement
	line     line
	trailing []trailingComment
	// blankFirstLine keeps a comment that reads like a setting off line 1, where it would count.
	blankFirstLine bool
}

// line describes the line being written.
type line struct {
	number, start, indent int
	hasToken              bool
}

func newPrinter(text string, tokens, comments []lexer.Token) *printer {
	p := &printer{text: text, tokens: tokens, comments: comments, lineEnd: "\n"}
	if at := strings.LastIndexAny(text, "\r\n"); at >= 0 {
		p.lineEnd = text[at : at+1]
		if strings.HasSuffix(text[:at+1], "\r\n") {
			p.lineEnd = "\r\n"
		}
	}
	p.hoistSettings()
	return p
}

func (p *printer) ask(gap gap) { p.gap |= gap }

func (p *printer) textOf(token lexer.Token) string { return p.text[token.Span.Start:token.Span.End] }

// breaksBefore counts the author's line ends between the text used so far and token.
func (p *printer) breaksBefore(token lexer.Token) int {
	between := strings.ReplaceAll(p.text[p.used:token.Span.Start], "\r\n", "\n")
	return strings.Count(between, "\n") + strings.Count(between, "\r")
}

// token writes the next token: the author's if there is a file, or else text.
func (p *printer) token(text string) {
	indent, breaks := p.hang, 0
	if p.gap&unindented != 0 {
		indent--
	}
	if p.tokens != nil {
		if p.flushComments(indent) {
			p.gap |= space | mayBreak
			if !p.line.hasToken {
				p.gap &^= mustBreak // a statement may follow a comment that starts its line
			}
		}
		next := p.tokens[0]
		text, breaks = p.textOf(next), p.breaksBefore(next)
		if p.used = next.Span.End; next.Kind != lexer.EOF {
			p.tokens = p.tokens[1:]
		}
	}
	if p.gap&mustBreak != 0 || p.gap&mayBreak != 0 && breaks > 0 {
		p.newLine(indent, breaks > 1)
	} else if p.gap&space != 0 && !strings.Contains(",;)]", text) {
		p.space()
	}
	p.out, p.gap, p.line.hasToken = append(p.out, text...), 0, true
}

// flushComments writes the comments that precede the next token, each on the line
// of what came before it or on a new one, as the author had it.
func (p *printer) flushComments(indent int) (wrote bool) {
	for len(p.comments) > 0 && p.comments[0].Span.Start < p.tokens[0].Span.Start {
		comment := p.comments[0]
		p.comments = p.comments[1:]
		if breaks := p.breaksBefore(comment); breaks > 0 {
			p.newLine(indent, breaks > 1)
		} else {
			p.space()
			if p.line.hasToken && strings.HasPrefix(p.textOf(comment), "//") {
				p.trailing = append(p.trailing, trailingComment{p.line, len(p.out)})
			}
		}
		if p.line.number == 0 && p.line.hasToken && p.isSetting(comment) {
			p.blankFirstLine = true
		}
		p.out, p.used, wrote = append(p.out, p.textOf(comment)...), comment.Span.End, true
		p.gap &^= noBlank
	}
	return wrote
}

func (p *printer) isEmpty() bool { return len(p.out) == p.line.start && p.line.number == 0 }

func (p *printer) space() {
	if !p.isEmpty() {
		p.out = append(p.out, ' ')
	}
}

func (p *printer) newLine(indent int, blank bool) {
	if p.isEmpty() {
		return
	}
	if blank && p.gap&noBlank == 0 {
		p.out = append(p.out, p.lineEnd...)
		p.line.number++
	}
	p.out = append(p.out, p.lineEnd...)
	p.line = line{number: p.line.number + 1, start: len(p.out), indent: indent}
	for range min(indent, deepestIndent) {
		p.out = append(p.out, indentation...)
	}
}

func (p *printer) startStatement() {
	p.hang = p.depth + 1
	p.ask(mustBreak | unindented)
}

func (p *printer) openBlock() {
	p.hang = p.depth + 1
	p.ask(space | unindented)
	p.token("{")
	p.depth++
	p.ask(noBlank)
}

func (p *printer) closeBlock() {
	commented := p.flushComments(p.depth)
	if isEmpty := p.gap&noBlank != 0; commented || !isEmpty {
		p.ask(mustBreak)
	}
	p.hang = p.depth
	p.depth--
	p.ask(unindented | noBlank)
	p.token("}")
}

// open writes an opening bracket. Lines within it are indented one step more than its own.
func (p *printer) open(bracket string) (outer int) {
	p.token(bracket)
	outer, p.hang = p.hang, p.line.indent+1
	p.ask(mayBreak | noBlank)
	return outer
}

func (p *printer) close(bracket string, outer int) {
	p.flushComments(p.hang)
	p.ask(mayBreak | unindented | noBlank)
	p.token(bracket)
	p.hang = outer
}

// finish writes the last comments, and returns the whole text.
func (p *printer) finish() []byte {
	p.flushComments(0)
	if !p.isEmpty() {
		p.out = append(p.out, p.lineEnd...)
	}
	if p.blankFirstLine {
		return append([]byte(p.lineEnd), align(p.out, p.trailing)...)
	}
	return align(p.out, p.trailing)
}
