package compiler

import (
	"slices"

	"parl/astnodes"
	"parl/diag"
)

// Each trial checks the whole program again, so they stop after this many bytes in all.
const trialBudget = 1 << 20

// tryGuesses gives each message the first of its guesses that proves right. The stages
// cannot know that by themselves: `c & 1` wants `and` only if c is a bool, and a cast that
// mends one operand may spoil the assignment around it.
func (u *Unit) tryGuesses(check func(*diag.Source) *Unit) {
	text := u.Source.Text
	trialsLeft := max(1, trialBudget/max(1, len(text)))
	before := u
	u.errs.Sort()
	for _, message := range slices.Concat(u.errs, u.Warnings) {
		guesses := message.Guesses
		message.Guesses = nil
		for _, guess := range guesses[:min(len(guesses), trialsLeft)] {
			if before == u && (u.Program == nil || u.Program.Scope == nil) {
				before = check(u.Source) // it has not been through all the stages yet
			}
			trialsLeft--
			if after := check(diag.NewSource(u.Source.Name, guess.Apply(text))); mends(guess, message, before, after) {
				message.Helpf("%s", guess.Title).WithEdits(guess.Edits...)
				break
			}
		}
	}
}

// mends reports whether a fix has removed a message, and added no error.
func mends(fix diag.Fix, message *diag.Diagnostic, before, after *Unit) bool {
	edited := fix.Extent()
	if after.Program == nil || after.Program.Doubts.Scopes || isBroken(statementAt(after.Program, edited.Start)) {
		return false // its types have not been checked
	}
	errs := after.errs
	errs.Sort()
	switch {
	case after.wellTyped && !before.wellTyped: // the dialect has its first say, mostly on other things
		errs = slices.DeleteFunc(errs, func(err *diag.Diagnostic) bool { return !err.Span.Overlaps(edited) })
	case before.errs.Full(): // the last may have been there all along, past the limit
		errs = errs[:min(len(errs), len(before.errs)-1)]
	}

	expected := map[string]int{message.Message: -1}
	for _, err := range before.errs {
		expected[err.Message]++
	}
	for _, err := range errs {
		if expected[err.Message]--; expected[err.Message] < 0 {
			return false
		}
	}
	return true
}

// statementAt returns the innermost statement that holds a position, or nil.
func statementAt(program *astnodes.Program, pos diag.Pos) (innermost astnodes.Stmt) {
	astnodes.Inspect(program, func(node astnodes.Node) bool {
		holds := node.Where().Start <= pos && pos < node.Where().End
		if stmt, ok := node.(astnodes.Stmt); ok && holds {
			innermost = stmt
		}
		return holds
	})
	return innermost
}

func isBroken(stmt astnodes.Stmt) (broken bool) {
	switch stmt := stmt.(type) {
	case *astnodes.BadStmt:
		broken = true
	case *astnodes.Let:
		_, broken = stmt.Value.(*astnodes.BadExpr)
	case *astnodes.Function:
		broken = !stmt.Result.Type.IsKnown()
	}
	return broken
}
