package automaton

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"parl/lexer"
	"parl/views/latex"
	"parl/views/spreadsheet"
)

// matrix is the transition function, with a row for each state and a column for each class of characters.
type matrix struct {
	classes []string
	rows    []matrixRow
}

type matrixRow struct {
	number string // from 0, for the start
	state  lexer.State
	next   []string // the number of a state, or nothing where the lexer stops
}

func (f Family) matrix() (m matrix) {
	states, columns := f.states(), f.columns()
	for _, classes := range columns {
		m.classes = append(m.classes, edge{on: classes}.label())
	}
	for number, state := range states {
		row := matrixRow{strconv.Itoa(number), state, make([]string, len(columns))}
		for i, classes := range columns {
			if next := f.next(state, classes[0]); next != lexer.Stuck {
				row.next[i] = strconv.Itoa(slices.Index(states, next))
			}
		}
		m.rows = append(m.rows, row)
	}
	return m
}

// columns gives one column to the classes that the family does not tell apart. The last is for `other`,
// which stands for all that are like it.
func (f Family) columns() (columns [][]lexer.Class) {
	const other = lexer.Class(0)
	states := f.states()
	differ := func(a, b lexer.Class) bool {
		return slices.ContainsFunc(states, func(state lexer.State) bool { return f.next(state, a) != f.next(state, b) })
	}
	for class := range lexer.ClassCount {
		agrees := func(column []lexer.Class) bool { return !differ(column[0], class) }
		if i := slices.IndexFunc(columns, agrees); i >= 0 {
			columns[i] = append(columns[i], class)
		} else if differ(class, other) {
			columns = append(columns, []lexer.Class{class})
		}
	}
	return append(columns, []lexer.Class{other})
}

// WriteMatrix writes the transition function as plain text.
func (f Family) WriteMatrix(w io.Writer) error {
	m, out := f.matrix(), tabwriter.NewWriter(w, 3, 0, 1, ' ', 0)
	fmt.Fprintf(out, "\tstate\t%s\taccepts\n", strings.Join(m.classes, "\t"))
	for _, row := range m.rows {
		fmt.Fprintf(out, "%2s\t%s\t", row.number, row.state)
		for _, next := range row.next {
			fmt.Fprintf(out, "%s\t", cmp.Or(next, "."))
		}
		fmt.Fprintln(out, cmp.Or(tokenOf(row.state), "-"))
	}
	return out.Flush()
}

// WriteCSV writes the transition function for a spreadsheet.
func (f Family) WriteCSV(w io.Writer) error {
	m := f.matrix()
	sheet := spreadsheet.New(append([]string{"number", "state", "accepts"}, m.classes...)...)
	for _, row := range m.rows {
		sheet.Add(append([]string{row.number, row.state.String(), tokenOf(row.state)}, row.next...)...)
	}
	return sheet.Write(w)
}

// The table shrinks if it is wider than the line.
const latexStart = `%% This needs \usepackage{graphicx}.
\begingroup\footnotesize\setlength{\tabcolsep}{%s}%%
\sbox0{\begin{tabular}{|r@{\ }l@{\ }c||*{%d}{c|}}
\hline
`

const latexEnd = `\multicolumn{%d}{l}{\rule{0pt}{3ex}$\bullet$ accepts. An empty cell stops the lexer.}
\end{tabular}}%%
\noindent\ifdim\wd0>\linewidth\resizebox{\linewidth}{!}{\usebox0}\else\usebox0\fi\endgroup
`

// WriteLaTeX writes the transition function as a table for \input.
func (f Family) WriteLaTeX(w io.Writer) error {
	m, out := f.matrix(), bufio.NewWriter(w)
	crowded, cellPadding := len(m.classes) > 12, "6pt"
	if crowded {
		cellPadding = "1.5pt"
	}
	fmt.Fprintf(out, latexStart, cellPadding, len(m.classes))
	out.WriteString(` & state &`)
	for _, class := range m.classes {
		if crowded && len(class) > 1 {
			fmt.Fprintf(out, ` & \rotatebox{90}{%s}`, latex.Code(class+" "))
		} else {
			fmt.Fprintf(out, ` & %s`, latex.Code(class))
		}
	}
	out.WriteString(" \\\\ \\hline\\hline\n")
	for _, row := range m.rows {
		mark := ""
		if accepts(row.state) {
			mark = `$\bullet$`
		}
		fmt.Fprintf(out, "%s & %s & %s & %s \\\\ \\hline\n",
			row.number, latex.Code(row.state.String()), mark, strings.Join(row.next, " & "))
	}
	fmt.Fprintf(out, latexEnd, 3+len(m.classes))
	return out.Flush()
}
