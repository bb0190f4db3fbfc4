// Package symtab is the symbol table: a stack of maps, one for each scope that
// is open. A name is looked up from the top of the stack down, so an inner
// declaration hides an outer one. The table also gives every variable its slot.
package symtab

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"parl/astnodes"
)

// Table is a stack of frames. The zero Table is empty and ready for use.
type Table struct {
	frames []frame
	nextID int32
}

type frame struct {
	scope *astnodes.Scope
	names map[string]*astnodes.Symbol // nil until the first name
}

// Push opens a frame for scope, and sets the scope's depth.
//
// A program pushed onto another carries on from it, as each line of a REPL
// does: it has the same depth, and its slots follow the other's.
func (t *Table) Push(scope *astnodes.Scope) {
	switch outer := t.Current(); {
	case outer == nil:
		scope.Depth = 1
	case scope.Kind == astnodes.ProgramScope:
		scope.Depth, scope.Slots = outer.Depth, outer.Slots
	default:
		scope.Depth = outer.Depth + 1
	}
	t.frames = append(t.frames, frame{scope: scope})
}

// Resume makes a program that has been popped the top frame's scope, for the next
// to carry on from. So all the lines of a REPL share one frame.
func (t *Table) Resume(program *astnodes.Scope) {
	if len(t.frames) == 0 {
		t.frames = []frame{{}}
	}
	t.top().scope = program
}

// Pop closes the top frame.
func (t *Table) Pop() { t.frames = t.frames[:len(t.frames)-1] }

func (t *Table) top() *frame { return &t.frames[len(t.frames)-1] }

// Current returns the scope of the top frame, or nil if there is none.
func (t *Table) Current() *astnodes.Scope {
	if len(t.frames) == 0 {
		return nil
	}
	return t.top().scope
}

// Insert adds a symbol to the top frame, and sets its scope, its ID and, for a
// variable, its slot.
func (t *Table) Insert(symbol *astnodes.Symbol) {
	scope := t.Current()
	symbol.Scope, symbol.ID = scope, t.nextID
	t.nextID++
	if symbol.Function == nil {
		symbol.Slot = scope.Slots
		scope.Slots += symbol.Type.Size()
	}
	scope.Symbols = append(scope.Symbols, symbol)
	t.Update(symbol.Name, symbol)
}

// Update makes name mean symbol until the top frame is popped.
func (t *Table) Update(name string, symbol *astnodes.Symbol) {
	top := t.top()
	if top.names == nil {
		top.names = map[string]*astnodes.Symbol{}
	}
	top.names[name] = symbol
}

// Lookup returns the innermost symbol of that name, or nil.
func (t *Table) Lookup(name string) *astnodes.Symbol {
	for _, frame := range slices.Backward(t.frames) {
		if symbol, found := frame.names[name]; found {
			return symbol
		}
	}
	return nil
}

// LookupCurrent returns the symbol of that name in the top frame, or nil.
func (t *Table) LookupCurrent(name string) *astnodes.Symbol { return t.top().names[name] }

// NextID returns the ID that the next symbol will get.
func (t *Table) NextID() int32 { return t.nextID }

// Visible yields the symbols that no other hides, newest first.
func (t *Table) Visible() iter.Seq[*astnodes.Symbol] {
	return func(yield func(*astnodes.Symbol) bool) {
		hidden := map[string]bool{}
		for _, frame := range slices.Backward(t.frames) {
			for _, symbol := range slices.SortedFunc(maps.Values(frame.names), newestFirst) {
				if wasInserted := symbol.Scope != nil; hidden[symbol.Name] || !wasInserted {
					continue
				}
				hidden[symbol.Name] = true
				if !yield(symbol) {
					return
				}
			}
		}
	}
}

func newestFirst(a, b *astnodes.Symbol) int { return cmp.Compare(b.ID, a.ID) }
