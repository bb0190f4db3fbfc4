package driver

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"unsafe"

	"parl/parir"
	"parl/vm"
	"parl/vm/native/translate"
)

// Compiler turns a WebAssembly module into machine code. It may block.
//
// The module imports one function, translate.PauseImport from wasm.HostModule, which has no
// parameters and no result. It exports wasm.MainExport, which never returns, and wasm.MemoryExport.
type Compiler func(binary []byte) (Instance, error)

// Instance is a compiled module. Its memory is used only while it is paused, or before it starts.
type Instance interface {
	// Resume calls the main function, or lets the last pause return, and waits for the
	// next pause. It fails if the module traps, as it may when the runtime's stack runs out.
	Resume() error
	// Read returns part of the memory, which needs to stay valid only until the next Resume.
	Read(offset, size int) []byte
	Write(offset int, bytes []byte)
	Close()
}

// runner is the host of one module. It is a vm.Engine for as long as all goes well.
type runner struct {
	program  *parir.Program
	options  translate.Options
	module   *translate.Module
	instance Instance

	header translate.Header // of the last pause
	events []byte           // of that pause, still to be delivered
	ticks  int
	// The sequence before and after the fractions that the module has now.
	random, nextRandom vm.Random
	fractions          []byte
	warned             map[int]bool

	trap        error // why the module cannot go on, if it was not a Fail
	stopAtTick  int   // at which to ask for a description, if options.Stop is set
	description description
}

func newRunner(compile Compiler, program *parir.Program, options translate.Options) (*runner, error) {
	module, err := translate.Translate(program, options)
	if err != nil {
		return nil, err
	}
	instance, err := compile(module.Binary)
	if err != nil {
		return nil, fmt.Errorf("compiling to machine code failed: %w", err)
	}
	module.Binary = nil
	r := &runner{program: program, options: options, module: module, instance: instance, warned: map[int]bool{}}
	r.header.Point, r.random = translate.Point(program.Entry), vm.NewRandom(options.Seed)
	r.writeFractions()
	return r, nil
}

// Run implements vm.Engine. Machine code does not count steps: it returns after a few milliseconds.
func (r *runner) Run(int64) vm.Result {
	if len(r.events) == 0 && !r.hasStopped() {
		r.resume()
	}
	for len(r.events) > 0 {
		event := translate.ReadEvent(r.events)
		r.events = r.events[translate.EventSize:]
		switch event.Kind {
		case translate.Printed:
			r.options.Output.Print(event.Value)
		case translate.Delayed:
			return vm.DelayOf(event.Value)
		case translate.Slipped:
			if slip := r.module.Slip(event); !r.warned[slip.Address] {
				r.warned[slip.Address] = true
				r.options.Output.Warn(slip.Warning(r.program))
			}
		default:
			r.description.add(event.Kind, r.module.Address(event.Point), event.Value)
		}
	}
	if r.header.Request == translate.Halt && !r.isDescribed() {
		return vm.Result{State: vm.Halted}
	}
	return vm.Result{}
}

func (r *runner) hasStopped() bool { return r.header.Request == translate.Halt || r.hasFailed() }

// hasFailed reports whether the module cannot go on, and all that it did before has been delivered.
func (r *runner) hasFailed() bool {
	return r.trap != nil || r.header.Request == translate.Fail && len(r.events) == 0 && !r.isAtStop()
}

// isAtStop reports whether the module has come to the moment at which it is to describe the machine.
func (r *runner) isAtStop() bool {
	request, stop := r.header.Request, r.options.Stop
	if stop == nil || request != translate.Fail && (request != translate.Tick || r.ticks < r.stopAtTick) {
		return false
	}
	at := r.Location()
	return at.Address == stop.Address && slices.Equal(at.Calls, stop.Calls)
}

// Code that can stop ticks at the same moments as the code that it repeats, or very nearly.
const spareTicks = 10

var errLost = errors.New("it did not stop where it was asked to")

func (r *runner) resume() {
	if r.header.Request == translate.Fractions {
		r.random = r.nextRandom
		r.writeFractions()
	}
	if r.isAtStop() {
		r.instance.Write(translate.StopOffset, []byte{1})
	} else if r.options.Stop != nil && r.ticks > 2*r.stopAtTick+spareTicks {
		r.trap = errLost
		return
	}
	if r.trap = r.instance.Resume(); r.trap != nil {
		return
	}
	r.header = translate.ReadHeader(r.instance.Read(translate.HeaderOffset, translate.HeaderSize))
	if r.header.Request == translate.Tick {
		r.ticks++
	}
	r.events = r.instance.Read(r.module.EventsOffset, r.header.EventsEnd-r.module.EventsOffset)
}

// writeFractions draws many random numbers ahead, because a pause costs far more than one does.
func (r *runner) writeFractions() {
	r.nextRandom, r.fractions = r.random, r.fractions[:0]
	for range translate.FractionCount {
		r.fractions = binary.LittleEndian.AppendUint64(r.fractions, math.Float64bits(r.nextRandom.Fraction()))
	}
	r.instance.Write(translate.FractionsOffset, r.fractions)
}

// isDescribed reports whether the module has stopped as it was asked to, and described the machine.
func (r *runner) isDescribed() bool {
	return r.header.Request == translate.Halt && len(r.events) == 0 && len(r.description.calls) > 0
}

// snapshot returns the machine that the module has described.
func (r *runner) snapshot() vm.Snapshot {
	snapshot := r.description.snapshot(*r.options.Stop)
	snapshot.Screen, snapshot.Random, snapshot.Warned = r.Screen().Clone(), r.random, r.warned
	for range r.header.FractionsUsed {
		snapshot.Random.Fraction()
	}
	return snapshot
}

// Screen implements vm.Engine. Every platform that has a Compiler is little-endian, as WebAssembly is.
func (r *runner) Screen() *vm.Screen {
	const pixelSize = 4
	width, height := r.options.Width, r.options.Height
	bytes := r.instance.Read(translate.PixelsOffset, width*height*pixelSize)
	pixels := unsafe.Slice((*uint32)(unsafe.Pointer(unsafe.SliceData(bytes))), width*height)
	return &vm.Screen{Width: width, Height: height, Pixels: pixels}
}

// Location implements vm.Engine.
func (r *runner) Location() vm.Location {
	return r.module.Location(r.header.Point, r.instance.Read(translate.SitesOffset, r.header.Depth*translate.SiteSize))
}

// Close implements vm.Engine.
func (r *runner) Close() { r.instance.Close() }
