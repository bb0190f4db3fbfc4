package parir

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// Format is a family of listings, described by how it differs from PArIR.
// Each is translated as it is read, so the machine knows nothing of formats.
type Format struct {
	Name            string
	meanings        map[string]Op // mnemonics that mean something else
	refused         []string      // mnemonics that cannot be translated
	whyRefused      string
	dialect         string        // the one in which the source of a refused listing may still run
	everyLineCounts bool          // blank lines and comments take an address
	finish          func(*reader) // a second pass, over the whole listing
}

// The formats.
var (
	PArIR = &Format{Name: "parir"}
	// PixIR is the course's format of 2023.
	PixIR = &Format{
		Name:       "pixir",
		meanings:   map[string]Op{"cjmp": JumpIfSwapped},
		refused:    []string{"alloca", "lda", "round", "putchar", "getchar"},
		whyRefused: "is pixel-compiler's own instruction, and no part of the course's 2023 format",
	}
	Pixardis = &Format{
		Name: "pixardis",
		meanings: map[string]Op{
			"pusha": PushArrayInOrder, "reta": ReturnArrayInOrder, "dupa": DupMore, "div": DivWhole,
		},
		refused:         []string{"writeline"},
		whyRefused:      "is Pixardis's own instruction, which this machine lacks",
		dialect:         "pixardis",
		everyLineCounts: true,
		finish:          finishPixardis,
	}

	Formats = []*Format{PArIR, PixIR, Pixardis}
)

// FormatNamed finds a format by its name.
func FormatNamed(name string) (*Format, error) {
	var names []string
	for _, format := range Formats {
		if format.Name == name {
			return format, nil
		}
		names = append(names, format.Name)
	}
	return nil, fmt.Errorf("unknown format %q: choose from %s", name, strings.Join(names, ", "))
}

func (f *Format) translate(mnemonic string, op Op) Op {
	if meaning, differs := f.meanings[mnemonic]; differs {
		return meaning
	}
	return op
}

// finishPixardis aims each pushed label at the label itself. It also refuses
// code whose meaning would depend on the types that Pixardis gives its values.
func finishPixardis(r *reader) {
	code := r.listing.Code
	divides := slices.ContainsFunc(code, func(in Instruction) bool { return in.Op == DivWhole })
	for address := range code {
		in, line := &code[address], r.listing.Lines[address]
		if in.Op == PushLabel {
			in.Value = -1
		}
		if in.Op != Push || !divides {
			continue
		}
		// Even 2.0 is a float to Pixardis, so the spelling counts too.
		if in.Value != math.Trunc(in.Value) || strings.Contains(codeOn(r.listing.Text, line), ".") {
			r.refuse(line, "this listing has both `div` and a fractional number, "+
				"so its divisions depend on types that this machine does not keep")
			return
		}
	}
}

func (r *reader) refuse(line int32, why string) {
	problem := r.errorf(line, "%s", why)
	if r.format.dialect != "" {
		problem.Helpf("run its source instead: parlvm --dialect %s FILE", r.format.dialect)
	}
}
