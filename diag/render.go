package diag

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Style says whether a message is coloured.
type Style bool

// The styles.
const (
	Plain    Style = false
	Coloured Style = true
)

// ANSI attributes.
const (
	bold   = "1"
	red    = "1;31"
	green  = "1;32"
	yellow = "1;33"
	blue   = "1;34"
	cyan   = "1;36"
)

// A long line is cut down to this many bytes on each side of the place shown.
const excerptReach = 100

func (s Style) paint(attribute, text string) string {
	if s == Plain {
		return text
	}
	return "\x1b[" + attribute + "m" + text + "\x1b[0m"
}

// Render returns the first MaxErrors messages, with a blank line between them.
func (l List) Render(style Style) string {
	var messages []string
	for _, d := range l.shown() {
		messages = append(messages, d.Render(style))
	}
	if l.Full() {
		kind := Error
		if l[MaxErrors].Severity == Warning {
			kind = Warning
		}
		messages = append(messages, fmt.Sprintf("too many %ss: only the first %d are shown\n", kind, MaxErrors))
	}
	return strings.Join(messages, "\n")
}

// Render returns the message, the source line with the place underlined, the
// notes and the fix.
func (d *Diagnostic) Render(style Style) string {
	colour := red
	if d.Severity == Warning {
		colour = yellow
	}
	text := style.heading(d.Source, d.Span, colour, string(d.Severity), d.Message) +
		style.excerpt(d.Source, d.Span, colour)
	for _, note := range d.Notes {
		if note.Source == nil {
			text += style.remark(cyan, "note", note.Message)
		} else {
			text += style.heading(note.Source, note.Span, cyan, "note", note.Message) +
				style.excerpt(note.Source, note.Span, cyan)
		}
	}
	if d.Help != "" {
		text += style.remark(green, "help", d.Help)
	}
	return text
}

// Locate writes a position in the form that editors follow: file:line:column.
func (s *Source) Locate(pos Pos) string {
	place := s.Place(pos)
	if s.LinesOnly {
		return fmt.Sprintf("%s:%d", Printable(s.Name), place.Line)
	}
	return fmt.Sprintf("%s:%d:%d", Printable(s.Name), place.Line, place.Column)
}

func (s Style) heading(source *Source, span Span, colour, label, message string) string {
	return fmt.Sprintf("%s %s %s\n",
		s.paint(bold, source.Locate(span.Start)+":"), s.paint(colour, label+":"), s.paint(bold, Printable(message)))
}

func (s Style) remark(colour, label, message string) string {
	lines := strings.Split(message, "\n")
	for i, line := range lines {
		lines[i] = Printable(line)
	}
	return fmt.Sprintf("  %s %s\n", s.paint(colour, label+":"), strings.Join(lines, "\n        "))
}

func (s Style) excerpt(source *Source, span Span, colour string) string {
	number := source.Place(span.Start).Line
	line := source.LineSpan(number)
	if line.Start == line.End {
		return ""
	}
	start := min(span.Start, line.End)
	end := max(start, min(span.End, line.End))
	before := onScreen(keepEnd(source.Text[line.Start:start]))
	marked := onScreen(keepStart(source.Text[start:end]))
	after := onScreen(keepStart(source.Text[end:line.End]))

	gutter := fmt.Sprintf("%4d |", number)
	underline := strings.Repeat(" ", cells(before)) + s.paint(colour, strings.Repeat("^", max(1, cells(marked))))
	return fmt.Sprintf("%s %s\n%s %s\n",
		s.paint(blue, gutter), before+marked+after, s.paint(blue, fmt.Sprintf("%*s", len(gutter), "|")), underline)
}

func keepStart(text string) string {
	if len(text) <= excerptReach {
		return text
	}
	return strings.ToValidUTF8(text[:excerptReach], "") + "…"
}

func keepEnd(text string) string {
	if len(text) <= excerptReach {
		return text
	}
	return "…" + strings.ToValidUTF8(text[len(text)-excerptReach:], "")
}

func onScreen(text string) string { return strings.ReplaceAll(Printable(text), "\t", "    ") }

// cells returns the number of terminal cells that text fills.
func cells(text string) int {
	total := 0
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Cf):
		case kind == width.EastAsianWide, kind == width.EastAsianFullwidth:
			total += 2
		default:
			total++
		}
	}
	return total
}

// Printable makes a user's text safe to show on one line. Each character that
// could end the line or command a terminal becomes U+FFFD, so columns still hold.
func Printable(text string) string {
	if isPlain(text) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if r != '\t' && unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			return utf8.RuneError
		}
		return r
	}, text)
}

func isPlain(text string) bool {
	for _, c := range []byte(text) {
		if (c < ' ' || c > '~') && c != '\t' {
			return false
		}
	}
	return true
}
