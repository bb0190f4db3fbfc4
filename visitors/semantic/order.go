package semantic

import (
	"cmp"
	"slices"

	"parl/astnodes"
)

// callOrder finds calls that could reach a variable before its let has run.
//
// Only a call made outside any function can come too early, and only the last
// declared of the variables that it reaches matters. Symbol IDs give that order.
type callOrder struct {
	uses     []outerUse
	callers  map[*astnodes.Function][]*astnodes.Function
	topCalls []topCall
}

// outerUse is a function's use of a variable that belongs to no function.
type outerUse struct {
	function *astnodes.Function
	variable *astnodes.Ident
}

// topCall is a call outside any function.
type topCall struct {
	*astnodes.Call
	nextID int32 // variables from this one on are not yet declared
}

func (a *SemanticAnalysis) noteOuterUse(variable *astnodes.Ident) {
	a.order.uses = append(a.order.uses, outerUse{a.function, variable})
}

func (a *SemanticAnalysis) noteCall(call *astnodes.Call) {
	switch callee := call.Symbol.Function; {
	case a.quiet:
	case a.function == nil:
		a.order.topCalls = append(a.order.topCalls, topCall{call, a.table.NextID()})
	default:
		a.order.callers[callee] = append(a.order.callers[callee], a.function)
	}
}

// latestUses gives each function the last declared variable that it can reach.
// The latest use spreads to all callers first, so each function is settled once.
func (o *callOrder) latestUses() map[*astnodes.Function]outerUse {
	slices.SortStableFunc(o.uses, func(a, b outerUse) int {
		return cmp.Compare(b.variable.Symbol.ID, a.variable.Symbol.ID)
	})
	latest := map[*astnodes.Function]outerUse{}
	for _, use := range o.uses {
		for queue := []*astnodes.Function{use.function}; len(queue) > 0; queue = queue[1:] {
			if _, settled := latest[queue[0]]; !settled {
				latest[queue[0]] = use
				queue = append(queue, o.callers[queue[0]]...)
			}
		}
	}
	return latest
}

func (a *SemanticAnalysis) checkCallOrder() {
	latest := a.order.latestUses()
	for _, call := range a.order.topCalls {
		callee := call.Symbol.Function
		use, found := latest[callee]
		if !found || use.variable.Symbol.ID < call.nextID {
			continue
		}
		variable, user := code(use.variable.Name), code(callee.Name)
		if use.function != callee {
			user += " leads to a call of " + code(use.function.Name) + ", which"
		}
		a.errorf(call.Span, "this call could use %s before its `let` has run", variable).
			NoteAtf(use.variable.NameSpan, "%s uses it here", user).
			NoteAtf(use.variable.Symbol.Span, "%s gets its value here", variable).
			Helpf("make the call after that `let`")
	}
}
