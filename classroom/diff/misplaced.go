package diff

import (
	"fmt"

	"parl/parir"
	"parl/vm"
)

// wrongRead explains two reads that differ although all the stores before them had the
// right values. So the read or one of the stores has the wrong place.
func (a *alignment) wrongRead(want, got *value) *Cause {
	if want.op == parir.PushIndexed && got.op == parir.PushIndexed && !sameNumber(want.operands[0], got.operands[0]) {
		if cause := a.follow(want.operands[0], got.operands[0]); cause.Name != "" {
			return cause
		}
	}
	variable := a.variableName(want.address, want.read)
	if want.stored == nil || want.stored.twin == nil {
		cause := a.blamef("", got.address, "this reads %s", vm.FormatNumber(got.number))
		return a.beside(cause, want.address, "%s is %s here", variable, vm.FormatNumber(want.number))
	}
	meant, first := want.stored.twin, want.read.first.twin
	switch {
	case meant.cell == got.read:
		return a.strayStore(got.stored, "where it overwrites "+variable)
	case meant.shuffle != 0 && got.stored != nil && got.stored.shuffle == meant.shuffle:
		return a.shuffled(want, got, variable)
	case first != nil && first.cell == got.read, belongsToNeighbour(meant.cell, want.read):
		return a.strayStore(meant, fmt.Sprintf("but %s is in %s", variable, placeOf(got.read, meant)))
	}
	home := "a frame that has been closed"
	if level := got.level + got.read.frame.index - meant.cell.frame.index; level >= 0 {
		home = fmt.Sprintf("[%d:%d]", meant.cell.slot, level)
	}
	cause := a.blamef(misplaced(meant.cell, got.read), got.address, "this reads %s from [%d:%d], but %s is in %s",
		vm.FormatNumber(got.number), got.read.slot, got.level, variable, home)
	cause.NoteAtf(a.wrong.program.Span(meant.address), "it was stored here")
	return a.beside(cause, want.address, "%s is %s here", variable, vm.FormatNumber(want.number))
}

// belongsToNeighbour reports whether a cell of the listing was first used for another variable of the same scope.
func belongsToNeighbour(c, variable *cell) bool {
	owner := c.first.twin
	return owner != nil && owner.cell != variable && owner.cell.frame == variable.frame
}

func misplaced(one, other *cell) string {
	if one.frame != other.frame {
		return WrongLevel
	}
	return WrongSlot
}

// placeOf writes a cell as the instruction of a store would have to name it.
func placeOf(c *cell, from *store) string {
	return fmt.Sprintf("[%d:%d]", c.slot, from.level+from.cell.frame.index-c.frame.index)
}

func (a *alignment) strayStore(stray *store, harm string) *Cause {
	name := WrongSlot
	if stray.twin != nil && stray.twin.cell.first.twin != nil {
		name = misplaced(stray.cell, stray.twin.cell.first.twin.cell)
	}
	cause := a.blamef(name, stray.address, "this puts %s in %s, %s",
		vm.FormatNumber(stray.number), placeOf(stray.cell, stray), harm)
	if stray.twin == nil {
		return cause
	}
	return a.beside(cause, stray.twin.address, "it belongs in %s", a.variableName(stray.twin.address, stray.twin.cell))
}

// shuffled explains a read that finds another of the values that were stored together with its own.
func (a *alignment) shuffled(want, got *value, variable string) *Cause {
	meant, read := want.stored.twin, a.right.program.Marks[want.address].Symbol
	isSameArray := want.op != parir.PushSlot
	if read != nil {
		element := got.stored.twin.cell.slot - int(read.Slot)
		isSameArray = 0 <= element && element < int(read.Length)
	}
	name, help := ReversedArray, orderOfArrays
	if !isSameArray {
		name, help = SwappedArguments, orderOfOperands
	}
	cause := a.blamef(name, meant.address, "this puts %s, which is %s, in slot %d",
		variable, vm.FormatNumber(meant.number), meant.cell.slot)
	cause.NoteAtf(a.wrong.program.Span(got.address), "but this looks for it in slot %d, and finds %s",
		got.read.slot, vm.FormatNumber(got.number))
	return cause.withHelp(help)
}

// variableName names a cell of the right run, by the mark of an instruction that uses it.
func (a *alignment) variableName(address int, c *cell) string {
	variable := a.right.program.Marks[address].Symbol
	switch {
	case variable == nil || variable.Label != "":
		return "the variable"
	case variable.Length > 0:
		return fmt.Sprintf("`%s[%d]`", variable.Name, c.slot-int(variable.Slot))
	}
	return "`" + variable.Name + "`"
}
