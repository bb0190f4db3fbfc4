package shrink

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
	"parl/visitors/format"
)

// A program is folded onto fewer lines until it has no more than mostLines, or they are widestLine long.
const (
	mostLines  = 10
	widestLine = 110
)

// renamed gives short names in order. Variables that share a name keep doing so, for that may be the bug.
func (p *program) renamed() string {
	isFunction := map[string]bool{}
	astnodes.Inspect(p.tree, func(node astnodes.Node) bool {
		if f, ok := node.(*astnodes.Function); ok {
			isFunction[f.Name] = true
		}
		return true
	})
	functions, variables := 0, 0
	names := map[string]string{"color": "colour"} // The lexer takes that spelling of the type for a name.
	var renaming diag.Fix
	for _, token := range p.tokens {
		if token.Kind != lexer.Name {
			continue
		}
		old := p.source.Slice(token.Span)
		switch {
		case names[old] != "":
		case isFunction[old]:
			names[old], functions = nthName("fgh", functions), functions+1
		default:
			names[old], variables = nthName("xyzuvw", variables), variables+1
		}
		renaming.Edits = append(renaming.Edits, diag.Replace(token.Span, names[old]))
	}
	return renaming.Apply(p.source.Text)
}

// nthName goes through the letters, and then through them again with a 2 after each, and so on.
func nthName(letters string, n int) string {
	if n < len(letters) {
		return letters[n : n+1]
	}
	return fmt.Sprint(nthName(letters, n%len(letters)), n/len(letters)+1)
}

// layOut formats a program. If that takes many lines, it joins some of them.
func layOut(text string) string {
	p := parse(text)
	var formatted strings.Builder
	if p == nil || format.Source(&formatted, p.source, p.tokens, nil, p.tree) != nil {
		return text
	}
	lines := slices.DeleteFunc(strings.Split(formatted.String(), "\n"), func(line string) bool { return line == "" })
	for len(lines) > mostLines {
		first, count := bestFold(lines)
		if count == 0 {
			break
		}
		lines = slices.Replace(lines, first, first+count, joined(lines[first:first+count]))
	}
	return strings.Join(lines, "\n") + "\n"
}

// bestFold finds the shortest line that can be made of an innermost block, or else of two statements in a row.
func bestFold(lines []string) (first, count int) {
	opens := func(i int) bool { return strings.HasSuffix(lines[i], "{") }
	closes := func(i int) bool { return strings.HasPrefix(strings.TrimSpace(lines[i]), "}") }
	shortest := math.MaxInt
	consider := func(start, n, penalty int) {
		if width := len(joined(lines[start : start+n])); width <= widestLine && width+penalty < shortest {
			first, count, shortest = start, n, width+penalty
		}
	}
	for i := range len(lines) - 1 {
		end := i + 1
		for end < len(lines) && !opens(end) && !closes(end) {
			end++
		}
		if opens(i) && end < len(lines) && closes(end) {
			consider(i, end+1-i, 0)
		} else if !opens(i) && !closes(i) && end > i+1 {
			consider(i, 2, widestLine)
		}
	}
	return first, count
}

func joined(lines []string) string {
	text := lines[0]
	for _, line := range lines[1:] {
		text += " " + strings.TrimSpace(line)
	}
	return text
}
