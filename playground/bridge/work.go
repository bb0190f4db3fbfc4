package bridge

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"

	"parl/compiler"
	"parl/diag"
	"parl/examples"
	"parl/internal/load"
	"parl/parir"
	"parl/vm"
)

// A seed that is drawn at random is short enough to read out and type again.
const randomSeeds = 1_000_000

// Work is a program with its settings. Share links and the browser's storage
// hold it, so its JSON names must never change.
type Work struct {
	Name     string `json:"name"`
	Text     string `json:"text"`
	Dialect  string `json:"dialect"` // if empty, the first line decides
	Format   string `json:"format"`  // if not empty, the text is a listing
	Optimise bool   `json:"optimise"`
	Width    int    `json:"width"`
	Height   int    `json:"height"`
	Seed     string `json:"seed"`    // in digits, since JavaScript's numbers are too short; empty for a random one
	Listing  string `json:"listing"` // what another compiler made of the text, to compare with it
}

// input is a work's text, and how to read it.
type input struct {
	*diag.Source
	format  *parir.Format // nil for PArL
	options compiler.Options
}

func (w Work) input() (in input, err error) {
	in.Source, in.options.Optimise = diag.NewSource(cmp.Or(w.Name, "untitled"), w.Text), w.Optimise
	if w.Dialect != "" {
		if in.options.Dialect, err = compiler.DialectNamed(w.Dialect); err != nil {
			return in, fmt.Errorf("there is no dialect %q: %w", diag.Shorten(w.Dialect), err)
		}
	}
	if w.Format == "" && !parir.LooksLikeListing(in.Source) {
		in.Name += ".parl"
		return in, nil
	}
	in.Name += ".parir"
	in.format, err = parir.FormatNamed(diag.Shorten(cmp.Or(w.Format, parir.PArIR.Name)))
	return in, err
}

func (in input) loadOptions() load.Options {
	return load.Options{Format: in.format, Compile: in.options}
}

func (w Work) machineOptions() (options vm.Options, err error) {
	options = vm.Options{Width: w.Width, Height: w.Height, Seed: rand.Uint64N(randomSeeds)}
	if err := (parir.Size{Width: w.Width, Height: w.Height}).Check(); err != nil {
		return options, err
	}
	if w.Seed != "" {
		if options.Seed, err = strconv.ParseUint(w.Seed, 10, 64); err != nil {
			return options, fmt.Errorf("a seed is a whole number from 0 to %d", uint64(math.MaxUint64))
		}
	}
	return options, nil
}

// prepare returns all that a machine needs to run the work.
func (w Work) prepare() (*parir.Program, vm.Options, error) {
	options, err := w.machineOptions()
	if err != nil {
		return nil, options, err
	}
	in, err := w.input()
	if err != nil {
		return nil, options, err
	}
	program, err := in.loadOptions().Program(in.Source)
	if err != nil {
		return nil, options, err
	}
	if program.Size != (parir.Size{}) { // a work always has a size, so the comment would else never count
		options.Width, options.Height = program.Size.Width, program.Size.Height
	}
	return program, options, nil
}

// Catalogue is what the page's menus offer.
type Catalogue struct {
	Examples    []Choice `json:"examples"`
	Dialects    []Choice `json:"dialects"`
	Formats     []Choice `json:"formats"`
	DefaultSize int      `json:"defaultSize"`
	MaxSize     int      `json:"maxSize"`
	MaxText     int      `json:"maxText"`
}

// Choice is one entry of a menu.
type Choice struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
	Text    string `json:"text"` // of an example
}

func catalogue(struct{}) (Catalogue, error) {
	c := Catalogue{DefaultSize: vm.DefaultSize, MaxSize: vm.MaxSize, MaxText: compiler.MaxSourceSize}
	for _, example := range examples.All() {
		c.Examples = append(c.Examples, Choice(example))
	}
	for _, dialect := range compiler.Dialects {
		c.Dialects = append(c.Dialects, Choice{Name: dialect.Name, Summary: dialect.Summary})
	}
	for _, format := range parir.Formats {
		c.Formats = append(c.Formats, Choice{Name: format.Name})
	}
	return c, nil
}
