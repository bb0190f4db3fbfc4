package repl

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"parl/compiler"
	"parl/diag"
	"parl/internal/files"
	"parl/visitors/format"
)

// loadedFile is a file whose text lies in the transcript.
type loadedFile struct {
	*diag.Source
	span diag.Span
}

// fileName takes the quotes off a name, as a terminal adds them when a file is dropped on it.
func (r *repl) fileName(argument diag.Span) string {
	return strings.Trim(strings.TrimSpace(r.typed.Slice(argument)), `"'`)
}

func (r *repl) load(argument diag.Span) error { return r.loadFile(r.fileName(argument)) }

// loadFile runs a program as one entry, so that it means just what it does to parlvm.
func (r *repl) loadFile(path string) error {
	if path == "-" {
		return errors.New(":load needs a file, not standard input")
	}
	source, err := files.Read(path, compiler.MaxSourceSize)
	if err != nil {
		return err
	}
	if err := r.followSettings(source); err != nil {
		return err
	}
	span := r.typed.Add(source.Text)
	r.loaded = append(r.loaded, loadedFile{source, span})
	if err := r.evaluate(span, false); err != nil {
		return err
	}
	r.held[filepath.Clean(path)] = source.Text
	return nil
}

// citeFiles makes the messages about a loaded file cite its own name and lines.
func (r *repl) citeFiles(err error) error {
	move := func(source **diag.Source, span *diag.Span) {
		for _, file := range r.loaded {
			if *source == r.typed.Source && file.span.Start <= span.Start && span.Start <= file.span.End {
				*source = file.Source
				span.Start, span.End = span.Start-file.span.Start, min(span.End, file.span.End)-file.span.Start
			}
		}
	}
	list, _ := errors.AsType[diag.List](err)
	for _, problem := range list {
		move(&problem.Source, &problem.Span)
		for i := range problem.Notes {
			move(&problem.Notes[i].Source, &problem.Notes[i].Span)
		}
	}
	return err
}

// keep adds an entry that has run to the program that :save writes. A file cannot
// declare a name twice in one scope, so an entry that does so opens a block.
func (r *repl) keep(entry *compiler.Entry) {
	for _, symbol := range entry.Program.Scope.Symbols {
		if r.declared[symbol.Name] {
			r.program.WriteString("{\n")
			r.openBlocks++
			clear(r.declared)
		}
	}
	for _, symbol := range entry.Program.Scope.Symbols {
		r.declared[symbol.Name] = true
	}
	r.program.WriteString(strings.TrimRight(entry.AsProgram(), "\r\n") + "\n")
}

func (r *repl) save(argument diag.Span) error {
	path := r.fileName(argument)
	// A program may be replaced only if this session holds all of it.
	if err := files.CheckOutput(path, files.Source); err != nil && !r.holds(path) {
		return err
	}
	text := r.programText()
	if err := errors.Join(r.Flush(), files.Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})); err != nil {
		return err
	}
	r.held[filepath.Clean(path)] = text
	if _, err := compiler.Check(diag.NewSource(path, text), compiler.Options{}); err != nil {
		r.Complain(fmt.Errorf("%s is saved, but needs mending before it runs as a file", path))
		return err
	}
	return nil
}

func (r *repl) holds(path string) bool {
	held, known := r.held[filepath.Clean(path)]
	if info, err := os.Stat(path); !known || err != nil || !info.Mode().IsRegular() {
		return false
	}
	now, err := files.Read(path, compiler.MaxSourceSize)
	return err == nil && now.Text == held
}

// programText returns the session as a program, with the comments that give it the session's settings.
func (r *repl) programText() string {
	text := r.program.String() + strings.Repeat("}\n", r.openBlocks)
	stated, _ := compiler.Scan(diag.NewSource("", text), compiler.Options{})
	if r.settings.size != stated.Size {
		text = fmt.Sprintf("// size: %v\n%s", r.settings.size, text)
	}
	if r.settings.dialect != stated.Dialect {
		text = fmt.Sprintf("// dialect: %s\n%s", r.settings.dialect.Name, text)
	}
	source := diag.NewSource("", text)
	var tidy strings.Builder
	unit, err := compiler.Parse(source, compiler.Options{})
	if err != nil || format.Source(&tidy, source, unit.Tokens, unit.Comments, unit.Program) != nil {
		return text
	}
	return tidy.String()
}
