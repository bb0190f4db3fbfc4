package prompt

import (
	"cmp"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
)

// A terminal narrower than this is treated as this wide, because nothing useful fits in less.
const fewestColumns = 20

var colourCode = regexp.MustCompile(`^\x1b\[[0-9;]*m`)

// columns returns the greatest width of a row, or 0 if there is no limit.
func (p *Prompt) columns() int {
	columns := p.picture().Columns
	if columns == 0 {
		columns = p.PipeColumns
	}
	if columns == 0 {
		return 0
	}
	return max(columns, fewestColumns)
}

// Cut shortens a row that would not fit after a margin of some width.
func (p *Prompt) Cut(margin int, row string) string {
	if p.columns() == 0 {
		return row
	}
	return runewidth.Truncate(row, p.columns()-margin, "…")
}

// Wrap writes a margin and then a text. What does not fit goes on in more rows, indented past the margin.
func (p *Prompt) Wrap(margin, text string) { p.Printf("%s", wrap(margin, text, p.columns())) }

// WrapLines is Wrap for each line of a message.
func (p *Prompt) WrapLines(message string) { p.Printf("%s", wrapLines(message, p.columns())) }

func wrapLines(message string, columns int) string {
	var rows strings.Builder
	for line := range strings.Lines(message) {
		rows.WriteString(wrap("", strings.TrimSuffix(line, "\n"), columns))
	}
	return rows.String()
}

func wrap(margin, text string, columns int) string {
	if columns == 0 {
		return margin + text + "\n"
	}
	if len(margin) > columns/2 {
		margin, text = "", margin+text
	}
	indent := strings.Repeat(" ", max(len(margin), len("    ")))
	var rows strings.Builder
	for {
		end := rowEnd(text, columns-len(margin))
		rows.WriteString(strings.TrimRight(margin+text[:end], " ") + "\n")
		if margin, text = indent, strings.TrimLeft(text[end:], " "); text == "" {
			return rows.String()
		}
	}
}

// rowEnd returns how many bytes of a text go in a row: all, or up to a late comma, or up to a space, or as many as fit.
func rowEnd(text string, room int) int {
	comma, space := 0, 0
	for end, used := 0, 0; end < len(text); {
		if code := colourCode.FindString(text[end:]); code != "" {
			end += len(code)
			continue
		}
		character, size := utf8.DecodeRuneInString(text[end:])
		if character == ' ' {
			space = end
			if used > room/2 && text[end-1] == ',' {
				comma = end
			}
		}
		if used += runewidth.RuneWidth(character); used > room {
			return cmp.Or(comma, space, end)
		}
		end += size
	}
	return len(text)
}
