// Package run is what parlvm does with a program: it runs it in a window, in the
// terminal or headless, saves its pictures, and starts it again when asked.
package run

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"time"

	"parl/display/picture"
	"parl/internal/files"
	"parl/internal/load"
	"parl/vm"
)

// Settings says what to run, and how. A limit that is 0 is no limit.
type Settings struct {
	Path    string
	Load    load.Options
	Machine vm.Options
	Seeded  bool   // the user chose the seed, so a restart keeps it
	Engine  string // one of Engines; the first if empty

	Headless, Watch, Stats bool
	PNG, GIF               string // the files to save, if any
	Layout                 picture.Layout

	Frames, MaxSteps int64
	Timeout          time.Duration
	Speed            int64 // instructions a second

	// Trace, if not nil, wraps the interpreter in an engine that writes whole lines as it runs.
	Trace func(*vm.Machine, io.Writer) vm.Engine
}

// check finds what is wrong with the settings before anything runs.
func (s *Settings) check() error {
	if s.Watch && s.Path == "-" {
		return errors.New("--watch needs a file, not standard input")
	}
	if s.PNG != "" && s.GIF != "" && absolutePath(s.PNG) == absolutePath(s.GIF) {
		return fmt.Errorf("--png and --gif cannot both write %s", s.PNG)
	}
	if err := files.CheckOutput(s.PNG, files.Other, s.Path); err != nil {
		return err
	}
	return files.CheckOutput(s.GIF, files.Other, s.Path)
}

func absolutePath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

func (s *Settings) records() bool { return s.PNG != "" || s.GIF != "" }

// stepFlag names a flag that needs the instructions counted, if one was given.
func (s *Settings) stepFlag() string {
	switch {
	case s.MaxSteps > 0:
		return "--max-steps"
	case s.Speed > 0:
		return "--speed"
	case s.Trace != nil:
		return "--trace"
	}
	return ""
}
