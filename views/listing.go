package views

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"parl/diag"
	"parl/parir"
	"parl/views/latex"
	"parl/views/spreadsheet"
)

// Listing is each line of source, followed by the instructions that were
// compiled from it, with their addresses and the targets of jumps and calls.
type Listing struct {
	code     []parir.Instruction
	labels   map[string]int // the address after each label
	sections []section
}

// section is a line with its instructions. Those that come from no line have the number 0.
type section struct {
	line      int32
	text      string
	addresses []int
}

const noSourceLine = "(no source line)"

// NewListing sorts the instructions of a program by the lines of its source.
func NewListing(source *diag.Source, listing *parir.Listing) Listing {
	l := Listing{code: listing.Code, labels: map[string]int{}}
	lines := source.LineCount()
	byLine := make([][]int, lines+1)
	var start []int
	for address, in := range listing.Code {
		if in.Op == parir.Label {
			l.labels[in.Symbol.Label] = address + 1
		}
		if in.Place.Line == 0 && address == len(start) {
			start = append(start, address)
		} else {
			byLine[in.Place.Line] = append(byLine[in.Place.Line], address)
		}
	}
	if source.Line(lines) == "" && byLine[lines] == nil {
		lines--
	}

	if len(start) > 0 {
		l.sections = append(l.sections, section{0, noSourceLine, start})
	}
	for line := int32(1); line <= lines; line++ {
		l.sections = append(l.sections, section{line, diag.Printable(source.Line(line)), byLine[line]})
	}
	if len(byLine[0]) > 0 {
		l.sections = append(l.sections, section{0, noSourceLine, byLine[0]})
	}
	return l
}

// Only returns the part of a listing that comes from some lines.
func (l Listing) Only(lines diag.Range) Listing {
	l.sections = slices.DeleteFunc(slices.Clone(l.sections), func(s section) bool {
		return s.line < lines.Start.Line || s.line > lines.End.Line
	})
	return l
}

func (s section) number() string {
	if s.line == 0 {
		return ""
	}
	return decimal(s.line)
}

// skipsTo reports whether other lines' instructions come between the i-th of a section and the one before.
func (s section) skipsTo(i int) bool { return i > 0 && s.addresses[i] != s.addresses[i-1]+1 }

// WriteText writes the listing as plain text.
func (l Listing) WriteText(w io.Writer) error {
	out := bufio.NewWriter(w)
	row := func(format string, args ...any) {
		fmt.Fprintln(out, strings.TrimRight(fmt.Sprintf(format, args...), " \t"))
	}
	lineWidth := 1
	for _, s := range l.sections {
		lineWidth = max(lineWidth, len(s.number()))
	}
	margin := lineWidth + 6 + len(decimal(len(l.code)))
	for _, s := range l.sections {
		row("%*s | %s", lineWidth, s.number(), s.text)
		for i, address := range s.addresses {
			if s.skipsTo(i) {
				row("%*s", margin, "...")
			}
			row("%*d  %-14s %s", margin, address, l.code[address], l.remark(address))
		}
	}
	return out.Flush()
}

// WriteCSV writes a row for each instruction, for a spreadsheet. A line's text is in the first of its rows.
func (l Listing) WriteCSV(w io.Writer) error {
	sheet := spreadsheet.New("line", "source", "address", "instruction", "remark")
	for _, s := range l.sections {
		text := strings.TrimSpace(s.text)
		if len(s.addresses) == 0 && text != "" {
			sheet.Add(s.number(), text, "", "", "")
		}
		for _, address := range s.addresses {
			remark := strings.Replace(l.remark(address), "->", "to", 1)
			sheet.Add(s.number(), text, decimal(address), l.code[address].String(), remark)
			text = ""
		}
	}
	return sheet.Write(w)
}

const listingStart = `% This needs \usepackage{multicol,xcolor}.
\begin{multicols}{2}\footnotesize\raggedright\raggedcolumns\parskip=0pt \fboxsep=1.5pt
\def\sourceline#1#2{\par\addvspace{2pt}\noindent\colorbox{black!10}{\parbox[t]{\dimexpr\linewidth-2\fboxsep}%
  {\raggedright\hangindent=3em \makebox[2em][l]{#1}\texttt{#2\vphantom{(}}}}\par}
\def\instruction#1#2#3{\par\hangindent=5em \noindent\makebox[4em][r]{\textcolor{black!65}{#1}\enspace}%
  \texttt{#2}\hskip0.5em\textcolor{black!65}{\texttt{#3}}\par}
`

// widestLaTeXLine is how many bytes of a line of source are shown. It has to fit on one page.
const widestLaTeXLine = 400

// WriteLaTeX writes the listing in two columns, which may run over several pages.
func (l Listing) WriteLaTeX(w io.Writer) error {
	out := bufio.NewWriter(w)
	out.WriteString(listingStart)
	for _, s := range l.sections {
		text := strings.Join(strings.Fields(s.text), " ")
		if len(text) > widestLaTeXLine {
			text = strings.ToValidUTF8(text[:widestLaTeXLine], "") + "…"
		}
		if text != "" {
			fmt.Fprintf(out, "\\sourceline{%s}{%s}\n", s.number(), latex.Escape(text))
		}
		for i, address := range s.addresses {
			if i == 0 {
				out.WriteString("  \\nopagebreak\n")
			} else if s.skipsTo(i) {
				out.WriteString("  \\instruction{\\dots}{}{}\n")
			}
			instruction := fmt.Sprintf("%-12s", l.code[address])
			fmt.Fprintf(out, "  \\instruction{%d}{%s}{%s}\n",
				address, latex.Escape(instruction), latex.Escape(l.remark(address)))
		}
	}
	out.WriteString("\\end{multicols}\n")
	return out.Flush()
}

// remark gives the address that an instruction pushes, or the variable that it uses.
func (l Listing) remark(address int) string {
	in := l.code[address]
	switch {
	case in.Op == parir.PushPC:
		return l.target(address + int(in.Value))
	case in.Op == parir.PushLabel:
		return l.target(l.labels[in.Symbol.Label])
	case in.Op == parir.Push && address+1 < len(l.code) && l.code[address+1].Op == parir.Jump:
		return l.target(int(in.Value))
	case in.Op != parir.Label && in.Symbol != nil:
		return diag.Shorten(in.Symbol.Name)
	}
	return ""
}

func (l Listing) target(address int) string {
	if address < 0 || address >= len(l.code) || l.code[address].Place.Line == 0 {
		return fmt.Sprintf("-> %d", address)
	}
	return fmt.Sprintf("-> %d (line %d)", address, l.code[address].Place.Line)
}
