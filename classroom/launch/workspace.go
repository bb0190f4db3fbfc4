package launch

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"parl/internal/files"
)

// asideSuffix ends the name under which a user's own file waits while a run borrows its place.
const asideSuffix = ".before-parlvm"

// workspace holds the files of one run. Output goes to files rather than pipes,
// so that a process that the compiler leaves behind cannot keep us waiting.
type workspace struct {
	in, out, stdout, stderr string
	borrowed                []string // the fixed files
}

func (c *Command) newWorkspace(folder, program string) (w *workspace, err error) {
	file := func(name string) string { return filepath.Join(folder, name) }
	w = &workspace{
		in: file("program.parl"), out: file("program.parir"), stdout: file("stdout"), stderr: file("stderr"),
	}
	if c.InFile != "" {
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

func sizeOf(path string) int64 {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		return info.Size()
	}
	return 0
}

// readOutput takes a file that is missing, unreadable or past the limit for an empty one.
func readOutput(path string) string {
	if sizeOf(path) == 0 {
		return ""
	}
	source, err := files.Read(path, MaxOutput)
	if err != nil {
		return ""
	}
	return source.Text
}
