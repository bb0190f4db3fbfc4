// Package latex keeps text as text in a LaTeX document.
package latex

import (
	"fmt"
	"strings"
)

// longestRun is the most characters that stay together on a line.
const longestRun = 12

// Code returns text in the typewriter face.
func Code(text string) string { return `\texttt{` + Escape(text) + `}` }

// Escape returns what prints text in the typewriter face, whatever the document's font
// encoding. Spaces are kept, and a line may break inside a long word if it must.
func Escape(text string) string {
	var out strings.Builder
	run := 0
	for _, r := range text {
		if run++; r == ' ' {
			run = 0
		} else if run > longestRun {
			out.WriteString(`\penalty500{}`)
			run = 1
		}
		out.WriteString(escapeCharacter(r))
	}
	return out.String()
}

func escapeCharacter(r rune) string {
	switch {
	case r == ' ':
		return `\ `
	case strings.ContainsRune(`\{}$&#^_%~"`, r):
		return fmt.Sprintf(`\symbol{%d}`, r)
	case strings.ContainsRune("-<>,'`", r):
		return "{}" + string(r) // or it could join the character before, as -- makes a dash
	case ' ' < r && r <= '~', 'À' <= r && r <= 'ÿ' && !strings.ContainsRune("ÐÞðþ×÷", r):
		return string(r)
	case strings.ContainsRune("ĊċĠġŻż", r):
		return `\textrm{` + string(r) + `}` // the typewriter face has no dot to put above a letter
	case r == 'ħ':
		return `\rlap{\raisebox{0.5ex}{-}}h`
	case r == 'Ħ':
		return `\rlap{\raisebox{0.4ex}{-}}H`
	case r == '…':
		return `\makebox[0.5em]{.\hss.\hss.}`
	}
	// pdfLaTeX stops at a character that it has no shape for.
	return fmt.Sprintf(`<U+%04X>\allowbreak{}`, r)
}
