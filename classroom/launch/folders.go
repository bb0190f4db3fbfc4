package launch

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
)

// folders keeps the temporary folders of finished runs for later ones. To remove a folder
// is to wait for the disk, which can add a tenth to the time of a quick compiler.
type folders struct {
	lock  sync.Mutex
	empty []string
}

// take returns an empty folder.
func (f *folders) take() (string, error) {
	f.lock.Lock()
	defer f.lock.Unlock()
	if len(f.empty) == 0 {
		return os.MkdirTemp("", "parlvm-")
	}
	folder := f.empty[0]
	f.empty = f.empty[1:]
	return folder, nil
}

// giveBack keeps a folder only if it can be emptied, so that no run sees the files of another.
func (f *folders) giveBack(folder string) {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		err = errors.Join(err, os.RemoveAll(filepath.Join(folder, entry.Name())))
	}
	if err != nil {
		_ = os.RemoveAll(folder) // A temporary file that stays behind harms no result.
		return
	}
	f.lock.Lock()
	defer f.lock.Unlock()
	f.empty = append(f.empty, folder)
}

func (f *folders) removeAll() {
	f.lock.Lock()
	defer f.lock.Unlock()
	for _, folder := range f.empty {
		_ = os.RemoveAll(folder)
	}
	f.empty = nil
}
