package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"parl/diag"
	"parl/display/picture"
	"parl/display/window"
	"parl/internal/cli"
	"parl/internal/files"
	"parl/parir"
	"parl/vm"
	"parl/vm/player"
)

// view is where a session shows its pictures.
type view uint8

const (
	textOnly view = iota // nothing has been drawn yet, but delays take their time
	headless
	inTerminal
	inWindow
)

// chooseView finds a place for pictures when a program first needs one. A
// watched program that did not load is nil, and gets a window for its error.
func (s *session) chooseView(ctx context.Context, program *parir.Program) {
	if s.Headless || s.records() {
		s.view = headless
	}
	if s.view != textOnly || program != nil && !program.Draws() {
		return
	}
	switch err := s.openWindow(ctx, program); {
	case err == nil:
		s.view = inWindow
	case cli.TakesEscapes(os.Stdout):
		s.view = inTerminal
		s.console.sayf("%v, so drawing in the terminal", err)
	default:
		s.view = headless
		s.console.sayf("%v, so running headless; --png or --gif saves the picture", err)
	}
}

// connectView connects a run to the view, and clears away the last run's picture.
func (s *session) connectView(options *player.Options, engine vm.Engine) {
	if s.view != headless {
		options.Clock = player.WallClock{}
	}
	switch s.view {
	case inTerminal:
		options.Show = s.console.show
	case inWindow:
		options.Show = s.window.Show
		s.window.Show(engine.Screen())
	}
}

// openWindow returns once a window is open, or has failed to open. Closing it ends the session.
func (s *session) openWindow(ctx context.Context, program *parir.Program) error {
	sized := s.Machine.SizedFor(cmp.Or(program, new(parir.Program)))
	s.window = window.New(s, window.Options{
		Title: diag.Printable(filepath.Base(s.Path)) + " - parlvm",
		Width: sized.Width, Height: sized.Height, Layout: s.Layout,
	})
	failed := make(chan error, 1)
	s.onMain <- func() {
		err := s.window.Run(ctx)
		if err == nil {
			s.end(errClosed)
		} else if !errors.Is(err, window.ErrNoScreen) {
			s.end(fmt.Errorf("the window failed: %w", err))
			err = nil
		}
		failed <- err
	}
	select {
	case <-s.window.Opened():
		return nil
	case err := <-failed:
		return err
	}
}

// Save implements window.Program.
func (s *session) Save(screen *vm.Screen, grid bool) {
	s.saving.Go(func() {
		s.saveMutex.Lock()
		defer s.saveMutex.Unlock()
		name, layout := unusedPictureName(s.Path), s.Layout
		layout.Grid = grid
		message := "saved " + name
		err := files.Write(name, func(w io.Writer) error { return picture.WritePNG(w, screen, layout) })
		if err != nil && !errors.Is(err, cli.Interrupted) {
			message = err.Error()
		}
		s.window.Notify(diag.Printable(message))
		s.console.sayf("%s", message)
	})
}

// unusedPictureName gives race-1.png for race.parl, or race-2.png if that is taken, and so on.
func unusedPictureName(program string) string {
	stem := strings.TrimSuffix(filepath.Base(program), filepath.Ext(program))
	if program == "-" {
		stem = "picture"
	}
	for number := 1; ; number++ {
		name := fmt.Sprintf("%s-%d.png", stem, number)
		if _, err := os.Lstat(name); err != nil {
			return name
		}
	}
}
