package grade

import (
	"bytes"
	"strings"

	"parl/classroom/cases"
	"parl/display/picture"
	"parl/parir"
	"parl/vm"
)

// The limits of what is gathered.
const (
	mostPrintsShown  = 60
	mostStepsShown   = 1_000_000
	mostListingShown = 20_000 // bytes
	pictureSide      = 240    // pixels, or thereabouts
)

// Evidence is all that a person needs to agree or disagree with a verdict.
type Evidence struct {
	Program  string     `json:"program"` // as the compiler got it
	Listing  string     `json:"listing,omitempty"`
	Said     string     `json:"said,omitempty"` // by a compiler that accepted the program
	Expected *Behaviour `json:"expected,omitempty"`
	Got      *Behaviour `json:"got,omitempty"`
}

// Behaviour is what a listing did.
type Behaviour struct {
	Prints  []string `json:"prints,omitempty"`
	Picture []byte   `json:"picture,omitempty"` // the display at the end, as a PNG
}

func (v *verdict) evidence() *Evidence {
	e := &Evidence{Program: v.tried.Program}
	if v.failure == nil {
		return e
	}
	if listing := v.result.Listing; listing != nil {
		e.Said = v.result.Said()
		if e.Listing = listing.Text; len(e.Listing) > mostListingShown {
			e.Listing = e.Listing[:strings.LastIndex(e.Listing[:mostListingShown], "\n")+1] + "…"
		}
	}
	if v.program != nil {
		expected, _ := v.tried.reference() // Any error has stopped the judging.
		draws := expected.program.Draws() || v.program.Draws()
		e.Expected, e.Got = observe(expected.program, v.tried.Size, draws), observe(v.program, v.tried.Size, draws)
	}
	return e
}

// printer is a vm.Output that keeps the first prints.
type printer struct {
	vm.Silent
	prints []string
}

func (p *printer) Print(value float64) {
	if len(p.prints) < mostPrintsShown {
		p.prints = append(p.prints, vm.FormatNumber(value))
	} else if len(p.prints) == mostPrintsShown {
		p.prints = append(p.prints, "…")
	}
}

func observe(program *parir.Program, size parir.Size, withPicture bool) *Behaviour {
	machines <- struct{}{}
	defer func() { <-machines }()

	output := &printer{}
	machine := vm.New(program, vm.Options{Width: size.Width, Height: size.Height, Seed: cases.Seed, Output: output})
	for frames := 0; frames < mostFrames && machine.Steps() < mostStepsShown; {
		state := machine.Run(mostStepsShown - machine.Steps()).State
		if state == vm.Delayed {
			frames++
		} else if state != vm.Running {
			break
		}
	}
	var png bytes.Buffer
	if withPicture {
		layout := picture.Layout{Scale: max(1, pictureSide/max(size.Width, size.Height)), Grid: true}
		_ = picture.WritePNG(&png, machine.Screen(), layout) // It fits, and a buffer cannot fail.
	}
	return &Behaviour{Prints: output.prints, Picture: png.Bytes()}
}
