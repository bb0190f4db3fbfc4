package native

import (
	"image"
	"math"
	"slices"

	"parl/parir"
	"parl/vm"
	"parl/vm/native/wasm"
)

// hostFunction is something that native code leaves to Go. Each takes the
// current address and call depth, and then its own arguments.
type hostFunction int

const (
	hostTick hostFunction = iota
	hostHalt
	hostFail
	hostDelay
	hostPrint
	hostPrintArray
	hostWrite
	hostWriteBox
	hostClear
	hostRead
	hostRemainder
	hostRollDice
	hostReverse
	hostConvert
	hostGrow
	hostCount
)

// The host functions pause after this much work, as the interpreter does.
const (
	workPerPause = 1 << 20
	workPerCall  = 32
)

type hostEntry struct {
	name   string
	ints   int // arguments of type i32, which come first
	floats int
	result wasm.Type
	call   func(r *runner, args arguments) uint64
}

var hostFunctions = [hostCount]hostEntry{
	hostTick:       {"tick", 0, 0, wasm.Void, (*runner).tick},
	hostHalt:       {"halt", 0, 0, wasm.Void, (*runner).halt},
	hostFail:       {"fail", 0, 2, wasm.Void, (*runner).fail},
	hostDelay:      {"delay", 0, 1, wasm.Void, (*runner).delay},
	hostPrint:      {"print", 0, 1, wasm.Void, (*runner).print},
	hostPrintArray: {"printArray", 2, 0, wasm.Void, (*runner).printArray},
	hostWrite:      {"write", 0, 3, wasm.Void, (*runner).write},
	hostWriteBox:   {"writeBox", 0, 5, wasm.Void, (*runner).writeBox},
	hostClear:      {"clear", 0, 1, wasm.Void, (*runner).clear},
	hostRead:       {"read", 0, 2, wasm.F64, (*runner).read},
	hostRemainder:  {"remainder", 0, 2, wasm.F64, (*runner).remainder},
	hostRollDice:   {"rollDice", 0, 0, wasm.Void, (*runner).rollDice},
	hostReverse:    {"reverse", 2, 0, wasm.Void, (*runner).reverse},
	hostConvert:    {"convert", 2, 0, wasm.Void, (*runner).convert},
	hostGrow:       {"grow", 1, 0, wasm.I32, (*runner).grow},
}

func (h hostFunction) signature() (s wasm.Signature) {
	entry := hostFunctions[h]
	s.Params = append(slices.Repeat([]wasm.Type{wasm.I32}, 2+entry.ints), slices.Repeat([]wasm.Type{wasm.F64}, entry.floats)...)
	if entry.result != wasm.Void {
		s.Results = []wasm.Type{entry.result}
	}
	return s
}

type arguments []uint64

func (a arguments) int(i int) int       { return int(uint32(a[i])) }
func (a arguments) float(i int) float64 { return math.Float64frombits(a[i]) }

// nothing is what a host function without a result returns.
const nothing = 0

func (r *runner) worked(amount int) uint64 {
	r.work += amount + workPerCall
	if r.work >= workPerPause {
		r.pause(vm.Result{})
	}
	return nothing
}

// tick is called when the fuel runs out. Until native code calls out, neither
// its driver nor Go's garbage collector can get a word in.
func (r *runner) tick(arguments) uint64 { return r.worked(workPerPause) }

func (r *runner) halt(arguments) uint64 {
	r.pause(vm.Result{State: vm.Halted})
	return nothing
}

// fail is called with the top two values when an instruction cannot go on. A
// fault in source terms needs no more than that; any other shows the whole machine.
func (r *runner) fail(args arguments) uint64 {
	fault := vm.Diagnose(r.analysis.Program, r.Location(), []float64{args.float(1), args.float(0)})
	if fault == nil || !fault.InSource {
		r.giveUp()
	}
	r.pause(vm.Result{State: vm.Faulted, Fault: fault})
	return nothing
}

func (r *runner) giveUp() {
	r.gaveUp = true
	r.pause(vm.Result{})
}

func (r *runner) delay(args arguments) uint64 {
	r.address++
	r.pause(vm.DelayOf(args.float(0)))
	return nothing
}

func (r *runner) print(args arguments) uint64 {
	r.options.Output.Print(args.float(0))
	return r.worked(workPerCall)
}

func (r *runner) printArray(args arguments) uint64 {
	for _, value := range view[float64](r, args.int(0), args.int(1)) {
		r.options.Output.Print(value)
	}
	return r.worked(2 * workPerCall * args.int(1))
}

func (r *runner) write(args arguments) uint64 {
	return r.drew(r.screen.Write(args.float(0), args.float(1), args.float(2)))
}

func (r *runner) writeBox(args arguments) uint64 {
	return r.drew(r.screen.WriteBox(args.float(0), args.float(1), args.float(2), args.float(3), args.float(4)))
}

func (r *runner) clear(args arguments) uint64 { return r.drew(r.screen.Clear(args.float(0))) }

func (r *runner) drew(cells image.Rectangle) uint64 { return r.worked(cells.Dx() * cells.Dy()) }

func (r *runner) read(args arguments) uint64 {
	return math.Float64bits(r.screen.Read(args.float(0), args.float(1)))
}

func (r *runner) remainder(args arguments) uint64 {
	r.worked(0)
	return math.Float64bits(parir.Remainder(args.float(0), args.float(1)))
}

// rollDice draws many fractions ahead, because a host call costs more than one does.
func (r *runner) rollDice(arguments) uint64 {
	fractions := view[float64](r, fractionsOffset, fractionCount)
	for i := range fractions {
		fractions[i] = r.dice.Fraction()
	}
	return nothing
}

func (r *runner) reverse(args arguments) uint64 {
	slices.Reverse(view[uint64](r, args.int(0), args.int(1)))
	return nothing
}

// convert turns integers into floats where they lie.
func (r *runner) convert(args arguments) uint64 {
	cells := view[uint64](r, args.int(0), args.int(1))
	for i, cell := range cells {
		cells[i] = math.Float64bits(float64(int64(cell)))
	}
	return nothing
}

// grow makes room for frames up to an offset, and returns the new end of that room.
func (r *runner) grow(args arguments) uint64 {
	needed, memory := args.int(0), r.module.Memory()
	if needed > r.framesLimit {
		r.giveUp()
	}
	size := min(2*needed, r.framesLimit)
	if _, grown := memory.Grow(uint32(pagesFor(size)) - memory.Size()/wasm.PageSize); !grown {
		r.giveUp()
	}
	r.findPixels()
	return uint64(size)
}

func pagesFor(bytes int) int { return bytes/wasm.PageSize + 1 }
