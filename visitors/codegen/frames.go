package codegen

import (
	"strconv"

	"parl/astnodes"
	"parl/parir"
)

// A return closes up to this many scopes by itself. From deeper in it jumps to
// an exit that each scope shares, so that code grows no faster than the source.
const mostScopesClosedInline = 16

// frame is what a scope becomes at run time.
type frame struct {
	scope   *astnodes.Scope
	outer   *frame
	size    int           // the variables, then scratch slots
	scratch int           // the slot that truncate uses, or -1
	marks   *parir.Symbol // lists the variables, for the comments of the listing

	call  *frame        // the frame of the function's call, or nil outside functions
	exit  *parir.Symbol // labels the code that returns from this scope, if any is needed
	exits Code          // in a call's frame: that code, for all the scopes within
}

func (g *CodeGeneration) enter(scope *astnodes.Scope) {
	f := g.pool.newFrame(frame{scope: scope, outer: g.frame, size: scope.Slots, scratch: -1})
	if scope.Kind == astnodes.FunctionScope {
		f.call = f
	} else if f.outer != nil {
		f.call = f.outer.call
	}
	for _, symbol := range scope.Symbols {
		if declared := g.declare(symbol); symbol.Function == nil {
			if f.marks == nil {
				f.marks = &parir.Symbol{Variables: make([]*parir.Symbol, 0, len(scope.Symbols))}
			}
			f.marks.Variables = append(f.marks.Variables, declared)
		}
	}
	g.frame = f
}

// leave ends a scope and returns the code that opens its frame, whose size is
// known only now. The call has already made the slots of any parameters.
func (g *CodeGeneration) leave(open parir.Op, parameterSlots int) Code {
	f := g.frame
	defer g.pool.takeBackFrame(f)
	g.frame = f.outer
	if f.exit != nil {
		exit := join(g.label(f.exit), g.op(parir.CloseFrame), g.returnFromScope())
		f.call.exits = join(f.call.exits, exit)
	}
	return join(g.push(f.size-parameterSlots), g.op(open).naming(f.marks))
}

// returnFromScope closes every scope inside the function, because ret closes only one frame.
func (g *CodeGeneration) returnFromScope() (code Code) {
	f := g.frame
	open := f.scope.Depth - f.call.scope.Depth
	if open > mostScopesClosedInline {
		if f.exit == nil {
			f.exit = &parir.Symbol{Label: g.newLabel("return")}
		}
		return join(g.op(parir.PushLabel).naming(f.exit), g.op(parir.Jump))
	}
	for range open {
		code = join(code, g.op(parir.CloseFrame))
	}
	return join(code, g.op(parir.Return))
}

func (g *CodeGeneration) declare(symbol *astnodes.Symbol) *parir.Symbol {
	declared := &parir.Symbol{
		Name:   symbol.Name,
		Type:   symbol.Type.Scalar.String(),
		Length: symbol.Type.Length,
		Slot:   int32(symbol.Slot),
	}
	if symbol.Function != nil {
		declared.Label = g.newLabel(symbol.Name)
	}
	g.setSymbol(symbol, declared)
	return declared
}

func (g *CodeGeneration) setSymbol(symbol *astnodes.Symbol, declared *parir.Symbol) {
	for int(symbol.ID) >= len(g.symbols) {
		g.symbols = append(g.symbols, nil)
	}
	g.symbols[symbol.ID] = declared
}

// newLabel numbers a name that is taken: labels have no scopes, and main is the program's.
func (g *CodeGeneration) newLabel(name string) string {
	label := name
	for g.labels[label] > 0 {
		g.labels[name]++
		label = name + "_" + strconv.Itoa(g.labels[name])
	}
	g.labels[label] = 1
	return label
}

// newSlots adds n scratch slots to the current frame, and returns the first.
func (g *CodeGeneration) newSlots(n int) int {
	g.frame.size += n
	return g.frame.size - n
}

// access makes an instruction whose operand is the variable's [slot:level].
func (g *CodeGeneration) access(op parir.Op, variable *astnodes.Symbol) Code {
	level := g.frame.scope.LevelOf(variable)
	return g.opWith(op, float64(variable.Slot), level).naming(g.symbols[variable.ID])
}

// storeAt finishes a store whose slot is already on the stack.
func (g *CodeGeneration) storeAt(op parir.Op, variable *astnodes.Symbol) Code {
	var level Code
	if l := g.frame.scope.LevelOf(variable); l < 0 {
		level = g.opWith(parir.PushLevel, 0, l)
	} else {
		level = g.push(int(l))
	}
	return join(level, g.op(op).naming(g.symbols[variable.ID]))
}

// store pops a whole value into a variable.
func (g *CodeGeneration) store(variable *astnodes.Symbol) Code {
	if variable.Type.IsArray() {
		count := g.push(variable.Type.Size())
		return join(count, g.push(variable.Slot), g.storeAt(parir.StoreArray, variable))
	}
	return join(g.push(variable.Slot), g.storeAt(parir.Store, variable))
}

// storeElement pops an index, and then a value into that element.
func (g *CodeGeneration) storeElement(array astnodes.Ident) Code {
	firstSlot := g.push(array.Symbol.Slot).naming(g.symbols[array.Symbol.ID])
	slot := join(g.at(array.NameSpan.Start, parir.IndexCheck, firstSlot), g.op(parir.Add))
	return join(slot, g.storeAt(parir.Store, array.Symbol))
}

func (g *CodeGeneration) loadScratch(slot int) Code {
	return g.opWith(parir.PushSlot, float64(slot), 0)
}

func (g *CodeGeneration) storeScratch(slot int) Code {
	return join(g.push(slot), g.push(0), g.op(parir.Store))
}

// storeScratches pops n values into slots of the top frame.
func (g *CodeGeneration) storeScratches(first, n int) Code {
	return join(g.push(n), g.push(first), g.push(0), g.op(parir.StoreArray))
}

// truncate drops the fraction of the value on top.
func (g *CodeGeneration) truncate() Code {
	if g.frame.scratch < 0 {
		g.frame.scratch = g.newSlots(1)
	}
	truncation := parir.Truncation(int32(g.frame.scratch))
	return g.sequence(truncation[:])
}
