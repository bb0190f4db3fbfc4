// Package window is the window: a pixel grid above a status line. It is the
// only package that imports ebiten; the packages beneath it need no screen.
//
// The window runs no program. It shows the pictures that another goroutine
// hands it and passes key presses back, so no program can make it unresponsive.
package window

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"parl/display/picture"
	"parl/vm"
)

// ErrNoScreen is Run's error when no window could be opened.
var ErrNoScreen = errors.New("no screen to open a window on")

// Sizes, in the units of the desktop: a dense screen has several pixels to each.
const (
	preferredSide  = 720
	smallestWidth  = 440
	smallestHeight = 330
)

const noticeTime = 3 * time.Second

// State is what a program is doing.
type State uint8

// The states.
const (
	Running State = iota
	Paused
	Finished
	Stopped // by a limit
	Faulted
	Rejected // it did not load
)

// Status is what the window says about its program.
type Status struct {
	State   State
	Frames  int64
	Pace    float64
	Problem string // a message of a few lines, shown beneath the picture
}

// Program is what a window controls. None of its methods may block.
type Program interface {
	Status() Status
	TogglePause()
	NextFrame()
	Restart()
	ScalePace(factor float64)
	Save(screen *vm.Screen, grid bool)
}

// Options sets up a window.
type Options struct {
	Title          string
	Width, Height  int // of the display at first
	picture.Layout     // at first; the scale then follows the window's size
}

// Window shows one display. A process can open only one, once.
type Window struct {
	options Options
	program Program
	opened  chan struct{}

	mutex       sync.Mutex
	screen      *vm.Screen
	version     int // of screen
	notice      string
	noticeUntil time.Time
}

// New returns a window that is not open yet.
func New(program Program, options Options) *Window {
	screen := vm.NewScreen(options.Width, options.Height)
	return &Window{options: options, program: program, opened: make(chan struct{}), screen: screen}
}

// Opened is closed once the window is sure to appear.
func (w *Window) Opened() <-chan struct{} { return w.opened }

// Show replaces the picture with a copy of a screen, of any size. Any goroutine may call it.
func (w *Window) Show(screen *vm.Screen) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.screen.Width, w.screen.Height = screen.Width, screen.Height
	w.screen.Pixels = append(w.screen.Pixels[:0], screen.Pixels...)
	w.version++
}

// Notify puts a message in the status line for a moment. Any goroutine may call it.
func (w *Window) Notify(message string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.notice, w.noticeUntil = message, time.Now().Add(noticeTime)
}

// Run keeps the window open until the user closes it or the context ends.
// Only the main goroutine may call it.
func (w *Window) Run(ctx context.Context) error {
	// Without this test ebiten would take over a Linux console's framebuffer, where it reads no keys.
	monitor := ebiten.Monitor()
	if monitor == nil {
		return ErrNoScreen
	}
	size := w.firstSize(image.Pt(monitor.Size()))
	ebiten.SetWindowSize(size.X, size.Y)
	ebiten.SetWindowSizeLimits(smallestWidth, smallestHeight, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowTitle(w.options.Title)
	ebiten.SetScreenClearedEveryFrame(false) // so that a still picture costs nothing
	ebiten.SetTPS(ebiten.SyncWithFPS)

	g := &game{Window: w, done: ctx.Done(), scene: scene{grid: w.options.Grid}}
	err := ebiten.RunGameWithOptions(g, &ebiten.RunGameOptions{X11ClassName: "parlvm", X11InstanceName: "parlvm"})
	if err != nil && g.cells == nil {
		return fmt.Errorf("%w (%w)", ErrNoScreen, err)
	}
	return err
}

// firstSize gives each cell a whole number of pixels, in a window that fits the monitor.
func (w *Window) firstSize(monitor image.Point) image.Point {
	cells := image.Pt(w.options.Width, w.options.Height)
	scale := w.options.Scale
	if scale == 0 {
		scale = max(1, preferredSide/max(cells.X, cells.Y))
	}
	room := image.Rectangle{Max: cells.Mul(scale)}
	if usable := monitor.Mul(9).Div(10).Sub(image.Pt(0, barHeight)); usable.X > 0 && usable.Y > 0 {
		room = room.Intersect(image.Rectangle{Max: usable})
	}
	size := fit(cells, room).Size()
	return image.Pt(max(size.X, smallestWidth), max(size.Y+barHeight, smallestHeight))
}

// fit centres a display in the room that it has. Its cells are equal squares of
// whole pixels, unless there are more cells than pixels.
func fit(cells image.Point, room image.Rectangle) image.Rectangle {
	scale := min(float64(room.Dx())/float64(cells.X), float64(room.Dy())/float64(cells.Y))
	if scale >= 1 {
		scale = math.Floor(scale)
	}
	size := image.Pt(max(1, int(scale*float64(cells.X))), max(1, int(scale*float64(cells.Y))))
	return image.Rectangle{Max: size}.Add(room.Min).Add(room.Size().Sub(size).Div(2))
}

// cellAt returns the cell under a point of the window, if the picture is there.
func cellAt(point, cells image.Point, place image.Rectangle) (cell image.Point, found bool) {
	if !point.In(place) {
		return image.Point{}, false
	}
	point = point.Sub(place.Min)
	return image.Pt(point.X*cells.X/place.Dx(), cells.Y-1-point.Y*cells.Y/place.Dy()), true
}
