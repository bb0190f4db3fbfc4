package semantic

import (
	"cmp"
	"slices"

	"parl/astnodes"
	"parl/diag"
)

// callOrder finds calls that could reach a variable before its let has run.
//
// Only a call made outside any function can come too early, and only the last
// declared of the variables that it reaches matters. Symbol IDs give that order.
type callOrder struct {
	uses       []outerUse
	innerCalls []innerCall
	topCalls   []topCall
}

// outerUse is a function's use of a variable that belongs to no function.
type outerUse struct {
	function *astnodes.Function
	variable *astnodes.Ident
}

type innerCall struct{ caller, callee *astnodes.Function }

type topCall struct {
	call   *astnodes.Call
	nextID int32 // variables from this one on are not yet declared
}

func (o *callOrder) noteUse(function *astnodes.Function, variable *astnodes.Ident) {
	if last := len(o.uses) - 1; last < 0 || o.uses[last].function != function {
		o.uses = append(o.uses, outerUse{function, variable})
	} else if variable.Symbol.ID > o.uses[last].variable.Symbol.ID {
		o.uses[last].variable = variable
	}
}

func (o *callOrder) noteCall(caller *astnodes.Function, call *astnodes.Call, nextID int32) {
	if caller == nil {
		o.topCalls = append(o.topCalls, topCall{call, nextID})
	} else {
		o.innerCalls = append(o.innerCalls, innerCall{caller, call.Symbol.Function})
	}
}

// latestUses gives each function the last declared variable that it can reach.
// The latest use spreads to all callers first, so each function is settled once.
func (o *callOrder) latestUses() map[*astnodes.Function]outerUse {
	callers := map[*astnodes.Function][]*astnodes.Function{}
	for _, call := range o.innerCalls {
		callers[call.callee] = append(callers[call.callee], call.caller)
	}
	slices.SortStableFunc(o.uses, func(a, b outerUse) int { return cmp.Compare(b.variable.Symbol.ID, a.variable.Symbol.ID) })
	latest := map[*astnodes.Function]outerUse{}
	for _, use := range o.uses {
		for queue := []*astnodes.Function{use.function}; len(queue) > 0; queue = queue[1:] {
			if _, settled := latest[queue[0]]; !settled {
				latest[queue[0]] = use
				queue = append(queue, callers[queue[0]]...)
			}
		}
	}
	return latest
}

func (o *callOrder) check(source *diag.Source) (errs diag.List) {
	if len(o.uses) == 0 {
		return nil
	}
	latest := o.latestUses()
	for _, top := range o.topCalls {
		callee := top.call.Symbol.Function
		use, found := latest[callee]
		if !found || use.variable.Symbol.ID < top.nextID || errs.Full() {
			continue
		}
		variable, user := code(use.variable.Name), code(callee.Name)
		if use.function != callee {
			user += " leads to a call of " + code(use.function.Name) + ", which"
		}
		errs.Add(diag.Errorf(source, top.call.Span, "this call could use %s before its `let` has run", variable)).
			NoteAtf(use.variable.NameSpan, "%s uses it here", user).
			NoteAtf(use.variable.Symbol.Span, "%s gets its value here", variable).
			Helpf("make the call after that `let`")
	}
	return errs
}
