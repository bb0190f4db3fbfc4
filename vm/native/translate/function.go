package translate

import (
	"parl/vm/flow"
	"parl/vm/native/wasm"
)

// function is what is known about a function from one round to the next.
type function struct {
	*flow.Function
	blocks       []*block
	parts        []*part
	entryPoints  int   // of its parts, if it is divided
	weightBefore []int // the total of the blocks before each position
	size         int   // in instructions, with those that are inlined
	varyingSlots int   // the most that its frames may have beyond what flow analysis says
	hasLoop      bool  // of its own, or inlined
	keepsFuel    bool  // in a local, for its loops
	usesFuel     bool
	isRecursive  bool // it closes a cycle of calls
	mayBeDeep    bool // so many calls may be open in it that another could pass the limit
	result       *holder
	changes      uint64 // the outer arrays that a call may write

	// Its memory holds the arrays of its scopes, then its operand stack if
	// arrays ever lie on it, and then the memory of the calls that are inlined.
	arraysSize    int
	stackInMemory bool
	inlinedEnd    int
}

func (f *function) ownMemorySize() int {
	if f.stackInMemory {
		return f.arraysSize + f.MaxStack*cellSize
	}
	return f.arraysSize
}

func (f *function) memorySize() int { return max(f.ownMemorySize(), f.inlinedEnd) }

// frameSize returns the most memory that a call takes, or that is counted against it.
func (f *function) frameSize() int {
	switch {
	case f.IsMain():
		return 0
	case footprint(f.Function) <= smallCall:
		return f.memorySize()
	}
	return max(f.memorySize(), footprint(f.Function)*cellSize)
}

func (f *function) resultTypes() []wasm.Type {
	switch {
	case f.Results == 1:
		return []wasm.Type{f.result.kind.wasmType()}
	case f.Results > 1:
		return []wasm.Type{wasm.I32} // where they lie
	}
	return nil
}
