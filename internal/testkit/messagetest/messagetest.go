// Package messagetest checks the compiler's messages against those written beside the lines
// that cause them. The faulty programs are the files of one txtar archive:
//
//	-- missing semicolon --
//	__print 1
//	    ### error at 10-10: expected `;` at the end of the statement
//	    ### fixed: __print 1;
package messagetest

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/compiler"
	"parl/diag"
	"parl/internal/testkit/golden"
)

const prefix = "    ### "

var annotation = regexp.MustCompile(`(?m)^` + prefix + `.*\n`)

// Run compiles each program of an archive, compares its messages, and tries their fixes.
func Run(t *testing.T, path string) {
	t.Helper()
	archive, err := txtar.ParseFile(path)
	require.NoError(t, err)
	for i, file := range archive.Files {
		text := annotation.ReplaceAllString(string(file.Data), "")
		archive.Files[i].Data = []byte(annotate(text, Messages(text)))
		t.Run(file.Name, func(t *testing.T) {
			assert.Equal(t, strings.HasPrefix(file.Name, "no message"), len(Messages(text)) == 0)
			CheckHelp(t, text)
		})
	}
	golden.Equal(t, path, string(txtar.Format(archive)))
}

// Messages returns the errors of a program or, if it has none, its warnings.
func Messages(text string) diag.List {
	unit, err := compiler.Check(diag.NewSource("p", text), compiler.Options{})
	if err != nil {
		return err.(diag.List) //nolint:errorlint // The compiler wraps nothing.
	}
	return unit.Warnings
}

var (
	// A help line offers code if it has these words before a quotation…
	offersCode = regexp.MustCompile("(?:write|type|mean|add|is|:) `")
	// …unless the quotation is a pattern or an example.
	isPattern = regexp.MustCompile("…|as in|the nearest|operator is")
)

// CheckHelp requires that help which offers code has a fix, and that each fix removes its
// message and adds no error.
func CheckHelp(t *testing.T, text string) {
	t.Helper()
	before := Messages(text)
	for _, message := range before {
		if offersCode.MatchString(message.Help) && !isPattern.MatchString(message.Help) {
			assert.NotEmpty(t, message.Fixes, "the help offers code, but has no edits:\n%v", message)
		}
		for _, fix := range message.Fixes {
			left := map[string]int{message.Message: -1}
			for _, other := range before {
				left[other.Message]++
			}
			for _, after := range Messages(fix.Apply(text)) {
				if after.Severity == diag.Error || after.Message == message.Message {
					left[after.Message]--
					assert.GreaterOrEqual(t, left[after.Message], 0, "the fix for\n%v\nleaves\n%v", message, after)
				}
			}
		}
	}
}

func annotate(text string, messages diag.List) string {
	lines := strings.SplitAfter(text, "\n")
	for _, message := range messages {
		source := message.Source
		place := source.Range(message.Span)
		say := func(format string, args ...any) {
			lines[place.Start.Line-1] += prefix + strings.ReplaceAll(fmt.Sprintf(format, args...), "\n", " ") + "\n"
		}
		say("%s at %d-%d: %s", message.Severity, place.Start.Column, place.End.Column, message.Message)
		for _, note := range message.Notes {
			if note.Source == nil {
				say("note: %s", note.Message)
			} else {
				at := source.Place(note.Span.Start)
				say("note at %d:%d: %s", at.Line, at.Column, note.Message)
			}
		}
		if message.Help != "" {
			say("help: %s", message.Help)
		}
		for _, fix := range message.Fixes {
			fixed, extent := diag.NewSource("p", fix.Apply(text)), fix.Extent()
			say("fixed: %s", strings.TrimSpace(fixed.Slice(fixed.LineAt(extent.Start).To(fixed.LineAt(extent.End)))))
		}
	}
	return strings.Join(lines, "")
}
