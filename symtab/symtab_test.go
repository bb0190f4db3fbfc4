package symtab_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"parl/astnodes"
	"parl/symtab"
)

func insert(table *symtab.Table, name string, length int32) *astnodes.Symbol {
	symbol := &astnodes.Symbol{Name: name, Type: astnodes.Type{Scalar: astnodes.Int, Length: length}}
	table.Insert(symbol)
	return symbol
}

func TestAnInnerNameHidesAnOuterOneUntilItsFrameIsPopped(t *testing.T) {
	var table symtab.Table
	assert.Nil(t, table.Lookup("x"))
	table.Push(&astnodes.Scope{})
	outer, other := insert(&table, "x", 0), insert(&table, "y", 0)

	table.Push(&astnodes.Scope{Kind: astnodes.BlockScope})
	assert.Same(t, outer, table.Lookup("x"))
	assert.Nil(t, table.LookupCurrent("x"))
	inner := insert(&table, "x", 0)
	assert.Same(t, inner, table.LookupCurrent("x"))
	assert.Equal(t, []*astnodes.Symbol{inner, other}, slices.Collect(table.Visible()))
	assert.Equal(t, 2, inner.Scope.Depth)
	table.Update("x", other)
	assert.Same(t, other, table.Lookup("x"))

	table.Pop()
	assert.Same(t, outer, table.LookupCurrent("x"))
	table.Pop()
	assert.Nil(t, table.Lookup("x"))
}

func TestSlots(t *testing.T) {
	var table symtab.Table
	table.Push(&astnodes.Scope{})
	array := insert(&table, "a", 3)
	table.Insert(&astnodes.Symbol{Name: "f", Function: &astnodes.Function{}})
	after := insert(&table, "x", 0)
	table.Push(&astnodes.Scope{Kind: astnodes.ProgramScope})
	nextLine := insert(&table, "y", 0)
	table.Push(&astnodes.Scope{Kind: astnodes.BlockScope})
	assert.Equal(t, []int{0, 3, 4, 0}, []int{array.Slot, after.Slot, nextLine.Slot, insert(&table, "z", 0).Slot})
	assert.Equal(t, 1, nextLine.Scope.Depth)
}

func TestProgramsThatAreResumedShareOneFrame(t *testing.T) {
	var table symtab.Table
	var symbols []*astnodes.Symbol
	for _, name := range []string{"x", "y", "x"} {
		line := &astnodes.Scope{Kind: astnodes.ProgramScope}
		table.Push(line)
		symbol := insert(&table, name, 0)
		table.Pop()
		table.Resume(line)
		table.Update(name, symbol)
		symbols = append(symbols, symbol)
	}
	assert.Same(t, symbols[1], table.LookupCurrent("y"))
	assert.EqualValues(t, 2, table.Lookup("x").Slot)
	assert.Equal(t, []*astnodes.Symbol{symbols[2], symbols[1]}, slices.Collect(table.Visible()))
}
