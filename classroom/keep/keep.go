// Package keep saves files in a folder again and again, and never over one that somebody has edited.
package keep

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"parl/internal/files"
)

// recordName is the file that holds a digest of everything saved in the folder, one a line.
const recordName = ".parlvm-saved"

// Folder is where the files go. Several goroutines may use one at once.
type Folder struct {
	Path string
	// Edited, unless it is nil, hears of each file that was left alone, and of the one written in its stead.
	Edited func(path, instead string)

	lock  sync.Mutex
	saved map[string]bool
}

// Open returns the folder at path, which need not exist yet.
func Open(path string) *Folder {
	f := &Folder{Path: path, saved: map[string]bool{}}
	record, _ := os.ReadFile(filepath.Join(path, recordName)) // With no record, every file counts as edited.
	for digest := range strings.FieldsSeq(string(record)) {
		f.saved[digest] = true
	}
	return f
}

// Save writes a file, whose name may have slashes, and returns its path.
// If a.txt is there already and is not as Save left it, the text goes to a.new.txt.
func (f *Folder) Save(name, text string) (string, error) {
	f.lock.Lock()
	defer f.lock.Unlock()
	wanted := filepath.Join(f.Path, filepath.FromSlash(name))
	if err := os.MkdirAll(filepath.Dir(wanted), 0o777); err != nil {
		return "", files.Error("keep files in", f.Path, err)
	}
	path := wanted
	for {
		old, err := os.ReadFile(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", files.Error("write", path, err)
		}
		if err != nil || string(old) == text || f.saved[digest(name, string(old))] {
			break
		}
		path = strings.TrimSuffix(path, filepath.Ext(path)) + ".new" + filepath.Ext(path)
	}
	if path != wanted && f.Edited != nil {
		f.Edited(wanted, path)
	}
	if err := f.record(digest(name, text)); err != nil {
		return "", files.Error("keep files in", f.Path, err)
	}
	return path, files.Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

// Discard removes a file that is out of date, unless somebody has edited it.
func (f *Folder) Discard(name string) error {
	f.lock.Lock()
	defer f.lock.Unlock()
	path := filepath.Join(f.Path, filepath.FromSlash(name))
	if old, err := os.ReadFile(path); err == nil && f.saved[digest(name, string(old))] {
		return os.Remove(path)
	}
	return nil
}

func digest(name, text string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(name+"\n"+text)))
}

func (f *Folder) record(digest string) error {
	if f.saved[digest] {
		return nil
	}
	record, err := os.OpenFile(filepath.Join(f.Path, recordName), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	f.saved[digest] = true
	_, err = fmt.Fprintln(record, digest)
	return errors.Join(err, record.Close())
}
