package launch

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"parl/diag"
	"parl/parir"
)

// Unusable is the error of a compiler that fails on the first, tiny program.
type Unusable struct {
	Problem string
	Result  *Result
	Advice  []string
}

func (u *Unusable) Error() string {
	text := u.Problem
	if said := u.Result.Said(); said != "" {
		text += "\n  the compiler says:\n    " + strings.ReplaceAll(said, "\n", "\n    ")
	}
	for _, advice := range u.Advice {
		text += "\n  help: " + advice
	}
	return text
}

// MayBeFrontEnd reports whether the compiler's only fault is to write no listing.
func (u *Unusable) MayBeFrontEnd() bool { return u.Result.noListing }

func explainFailure(compiler Compiler, result *Result, started time.Time) *Unusable {
	u := &Unusable{Problem: "given `" + onOneLine(tinyProgram) + "`, the compiler " + result.Why, Result: result}
	if result.Ending == TimedOut {
		u.Advice = append(u.Advice, "it must not wait for a key or a window; if it is only slow, raise --timeout")
	}
	if c, isCommand := compiler.(*Command); isCommand && c.OutFile == "" {
		if name := c.listingWrittenSince(started); name != "" {
			u.Advice = append(u.Advice, "it wrote a listing to "+diag.Printable(name)+
				", so add --out-file "+diag.Printable(Quote(name)))
			return u
		}
		if result.noListing && c.writesStdout() {
			u.Advice = append(u.Advice,
				"if it takes the listing's file as an argument, add "+Out+"; if it writes a fixed one, add --out-file")
		} else if result.noListing {
			u.Advice = append(u.Advice, "if it prints its listing, leave out "+Out)
		}
	}
	u.Advice = append(u.Advice, inputAdvice(compiler)...)
	if result.noListing {
		u.Advice = append(u.Advice, "a listing has one instruction a line, and a line `.main`",
			"if it generates no code yet, use `parlvm grade --front-end`")
	}
	return u
}

func inputAdvice(compiler Compiler) []string {
	c, isCommand := compiler.(*Command)
	switch {
	case !isCommand:
		return nil
	case c.readsStdin():
		return []string{"the program was on standard input; if it takes a file as an argument, add " + In +
			"; if it reads a fixed one, add --in-file"}
	case c.InFile == "":
		return []string{"if it reads a fixed file, name that with --in-file; if standard input, leave out " + In}
	}
	return []string{"check that it reads " + c.InFile + ", as a path from the folder that it runs in (--dir)"}
}

// listingWrittenSince looks for a new listing in the compiler's folder and a little way beneath it.
func (c *Command) listingWrittenSince(started time.Time) (found string) {
	const (
		deepest   = 2
		clockSlop = 20 * time.Millisecond // Files are stamped by a coarser clock.
	)
	_ = fs.WalkDir(os.DirFS(c.path(".")), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() && strings.Count(name, "/") >= deepest {
			return fs.SkipDir
		}
		info, err := entry.Info()
		if err == nil && info.ModTime().After(started.Add(-clockSlop)) &&
			parir.LooksLikeListing(diag.NewSource(name, readOutput(c.path(name)))) {
			found = filepath.FromSlash(name)
			return fs.SkipAll
		}
		return nil
	})
	return found
}
