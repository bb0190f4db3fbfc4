package launch

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"parl/diag"
	"parl/internal/files"
)

// asideSuffix ends the name under which a user's own file waits while a run borrows its place.
const asideSuffix = ".before-parlvm"

// workspace holds the files of one run. Output goes to files rather than pipes,
// so that a process that the compiler leaves behind cannot keep us waiting.
type workspace struct {
	in, out        string
	stdout, stderr *os.File
	borrowed       []string // the fixed files
}

func (c *Command) newWorkspace(folder, program string) (w *workspace, err error) {
	file := func(name string) string { return filepath.Join(folder, name) }
	w = &workspace{in: file("program.parl"), out: file("program.parir")}
	if w.stdout, err = createOutput(file("stdout")); err == nil {
		w.stderr, err = createOutput(file("stderr"))
	}
	if c.InFile != "" && err == nil {
		w.in, err = w.borrow(c.path(c.InFile))
	}
	if c.OutFile != "" && err == nil {
		w.out, err = w.borrow(c.path(c.OutFile))
	}
	if err == nil {
		err = os.WriteFile(w.in, []byte(program), 0o666)
	}
	if err != nil {
		return nil, errors.Join(err, w.close())
	}
	return w, nil
}

// borrow frees the place of a fixed file until the workspace closes, and returns its full path.
func (w *workspace) borrow(name string) (string, error) {
	path, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	if _, err := os.Lstat(path + asideSuffix); err == nil {
		return "", fmt.Errorf("cannot use %s: another run has moved it to %s; if that run is over, move it back",
			name, name+asideSuffix)
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return "", fmt.Errorf("cannot use %s: it is not a file", name)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return "", files.Error("use", name, err)
	}
	if err := unlessMissing(os.Rename(path, path+asideSuffix)); err != nil {
		return "", files.Error("use", name, err)
	}
	w.borrowed = append(w.borrowed, path)
	return path, nil
}

func (w *workspace) close() (err error) {
	_, _ = w.stdout.Close(), w.stderr.Close() // This is harmless on one that did not open.
	for _, path := range w.borrowed {
		err = errors.Join(err, unlessMissing(os.Remove(path)), unlessMissing(os.Rename(path+asideSuffix, path)))
	}
	return err
}

func unlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// written returns the size of all that the compiler has written so far.
func (w *workspace) written() int64 {
	return sizeOf(os.Stat(w.out)) + sizeOf(w.stdout.Stat()) + sizeOf(w.stderr.Stat())
}

func sizeOf(info fs.FileInfo, err error) int64 {
	if err != nil || !info.Mode().IsRegular() {
		return 0
	}
	return info.Size()
}

// readOutput takes a file that is missing, unreadable or past the limit for an empty one.
func readOutput(path string) string {
	if sizeOf(os.Stat(path)) == 0 {
		return ""
	}
	source, err := files.Read(path, MaxOutput)
	if err != nil {
		return ""
	}
	return source.Text
}

// readStream is readOutput for standard output or standard error.
func readStream(stream *os.File) string {
	raw, _ := io.ReadAll(io.NewSectionReader(stream, 0, MaxOutput))
	text, _ := diag.Decode(string(raw))
	return text
}
