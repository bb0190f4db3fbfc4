// Package symtab is the symbol table: a stack of frames, one for each scope
// that is open, which gives every variable its slot.
//
// The textbook table keeps a map in each frame and searches them from the top.
// This one keeps a single map, from each name to its innermost symbol. Inserting
// a symbol remembers the one that it hides, and popping a frame puts those back,
// so a lookup costs the same however deep the scopes go.
package symtab

import (
	"iter"
	"slices"

	"parl/astnodes"
)

// Table is a stack of frames. The zero Table is empty and ready for use.
type Table struct {
	frames   []frame
	entries  []entry // the symbols of all open frames, oldest first
	bindings map[string]*binding
	made     int32
}

type frame struct {
	scope      *astnodes.Scope
	firstEntry int
}

// binding is what a name means at present.
type binding struct{ symbol *astnodes.Symbol }

type entry struct {
	binding        *binding
	symbol, hidden *astnodes.Symbol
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
	t.frames = append(t.frames, frame{scope, len(t.entries)})
}

// Pop closes the top frame. Its names mean again what they meant before.
func (t *Table) Pop() {
	top := t.frames[len(t.frames)-1]
	for _, entry := range slices.Backward(t.entries[top.firstEntry:]) {
		entry.binding.symbol = entry.hidden
	}
	t.frames, t.entries = t.frames[:len(t.frames)-1], t.entries[:top.firstEntry]
}

// Current returns the scope of the top frame, or nil if there is none.
func (t *Table) Current() *astnodes.Scope {
	if len(t.frames) == 0 {
		return nil
	}
	return t.frames[len(t.frames)-1].scope
}

// Insert adds a symbol to the top frame, and sets its scope, its ID and, for a
// variable, its slot.
func (t *Table) Insert(symbol *astnodes.Symbol) {
	scope := t.Current()
	symbol.Scope, symbol.ID = scope, t.made
	t.made++
	if symbol.Function == nil {
		symbol.Slot = scope.Slots
		scope.Slots += symbol.Type.Size()
	}
	scope.Symbols = append(scope.Symbols, symbol)
	t.Update(symbol.Name, symbol)
}

// Update makes name mean symbol until the top frame is popped.
func (t *Table) Update(name string, symbol *astnodes.Symbol) {
	bound := t.bindings[name]
	if bound == nil {
		if t.bindings == nil {
			t.bindings = map[string]*binding{}
		}
		bound = &binding{}
		t.bindings[name] = bound
	}
	t.entries = append(t.entries, entry{bound, symbol, bound.symbol})
	bound.symbol = symbol
}

// Lookup returns the innermost symbol of that name in any frame, or nil.
func (t *Table) Lookup(name string) *astnodes.Symbol {
	if bound := t.bindings[name]; bound != nil {
		return bound.symbol
	}
	return nil
}

// LookupCurrent returns the symbol of that name in the top frame, or nil.
func (t *Table) LookupCurrent(name string) *astnodes.Symbol {
	if symbol := t.Lookup(name); symbol != nil && symbol.Scope == t.Current() {
		return symbol
	}
	return nil
}

// NextID returns the ID that the next symbol will get.
func (t *Table) NextID() int32 { return t.made }

// Visible yields the symbols that no other hides, newest first.
func (t *Table) Visible() iter.Seq[*astnodes.Symbol] {
	return func(yield func(*astnodes.Symbol) bool) {
		for _, entry := range slices.Backward(t.entries) {
			if entry.binding.symbol == entry.symbol && !yield(entry.symbol) {
				return
			}
		}
	}
}
