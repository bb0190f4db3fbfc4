// Package watch tells when a file has been saved.
package watch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// One save is several events, and between them the file may be empty or missing.
	quiet = 50 * time.Millisecond
	// Network drives and shared folders send no events, nor does a folder that was replaced.
	pollEvery = 500 * time.Millisecond
)

// File calls saved, from another goroutine, after each save of a file until the context ends.
func File(ctx context.Context, path string, saved func()) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("cannot watch %s: %w", path, err)
	}
	// Many editors rename a new file over the old one, which would end a watch on the file itself.
	target, err := filepath.EvalSymlinks(path)
	if err == nil {
		err = watcher.Add(filepath.Dir(target))
	}
	if err != nil {
		return fmt.Errorf("cannot watch %s: %w", path, errors.Join(err, watcher.Close()))
	}
	known, _ := os.Stat(path)
	go func() {
		defer watcher.Close()
		poll := time.NewTicker(pollEvery)
		var settled <-chan time.Time
		for {
			select {
			case <-ctx.Done():
				return
			case event := <-watcher.Events:
				if filepath.Base(event.Name) == filepath.Base(target) && event.Has(fsnotify.Create|fsnotify.Write) {
					settled = time.After(quiet)
				}
			case <-watcher.Errors: //nolint:errcheck // events were lost, which the poll makes up for
			case <-poll.C:
				if now, err := os.Stat(path); err == nil && settled == nil && differs(known, now) {
					settled = time.After(quiet)
				}
			case <-settled:
				settled = nil
				if now, err := os.Stat(path); err == nil {
					known = now
					saved()
				}
			}
		}
	}()
	return nil
}

func differs(old, now os.FileInfo) bool {
	return old == nil || old.Size() != now.Size() || !old.ModTime().Equal(now.ModTime())
}
