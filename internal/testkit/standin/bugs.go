package standin

// Bug is a mistake of the kind that students' compilers make.
type Bug string

// Miscompilations that any small program with the feature shows.
const (
	SwappedOperands     Bug = "swapped-operands"
	SwappedDivision     Bug = "swapped-division"
	AtMostIsLess        Bug = "at-most-is-less"
	AtLeastIsGreater    Bug = "at-least-is-greater"
	NotEqualSubtracts   Bug = "not-equal-subtracts"
	OrAdds              Bug = "or-adds"
	NegationDoesNothing Bug = "negation-does-nothing"
	GroupsToTheRight    Bug = "groups-to-the-right"
	RoundedFloats       Bug = "floats-rounded-to-two-places"
	SwappedWidthHeight  Bug = "swapped-width-and-height"
	SwappedWriteXY      Bug = "swapped-x-and-y"
	SwappedBoxSize      Bug = "swapped-box-size"
	SwappedArguments    Bug = "swapped-arguments"
	ThenFallsIntoElse   Bug = "then-falls-into-else"
	LoopSkipsOneBack    Bug = "loop-jumps-back-short"
	StepBeforeBody      Bug = "step-before-body"
	ForLeavesFrame      Bug = "for-leaves-its-frame"
	ElseLeavesFrame     Bug = "else-leaves-its-frame"
	OutermostName       Bug = "outermost-name-wins"
	StoresAtLevelZero   Bug = "stores-at-level-zero"
	ReturnLeavesFrames  Bug = "ret-with-scopes-open"
	ReversedPusha       Bug = "reversed-pusha"
	ReversedResult      Bug = "reversed-array-result"
	StoreIgnoresIndex   Bug = "store-ignores-index"
	StoreIgnoresBase    Bug = "store-ignores-first-slot"
)

// Miscompilations that show only in a larger program, or where two features meet.
const (
	SlotsWrap            Bug = "slots-wrap-at-16"
	OneDigitSlots        Bug = "one-digit-slots"
	LevelsStopAtFour     Bug = "levels-stop-at-4"
	LongJumpsWrap        Bug = "jumps-wrap-at-128"
	LongLoopsWrap        Bug = "jumps-back-wrap-at-128"
	FourthFunctionLost   Bug = "fourth-function-calls-third"
	FifthArgumentSwapped Bug = "fifth-argument-swapped"
	ForJumpsOntoStore    Bug = "for-jumps-back-onto-st"
	AssignmentLeavesCopy Bug = "assignment-leaves-a-copy"
	IfDropsAgain         Bug = "if-drops-its-condition-twice"
	ReturnClosesOneFrame Bug = "ret-closes-one-scope"
	ReturnForgetsFor     Bug = "ret-forgets-for-header"
	SharedLoopStart      Bug = "nested-while-shares-its-start"
	LocalsOverParameters Bug = "locals-overwrite-parameters"
	ArrayIsOneArgument   Bug = "array-counts-as-one-argument"
	ElementLevelZero     Bug = "elements-read-at-level-zero"
	LongListsCut         Bug = "lists-cut-at-8"
	LargeIntsWrap        Bug = "ints-wrap-at-65536"
)

// Checks that are missing, so that an invalid program is accepted.
const (
	UncheckedConditions  Bug = "unchecked-conditions"
	UncheckedCalls       Bug = "unchecked-calls"
	UncheckedReturns     Bug = "unchecked-returns"
	UncheckedAssignments Bug = "unchecked-assignments"
	UncheckedDrawing     Bug = "unchecked-drawing"
)

// Bugs lists them all.
var Bugs = []Bug{
	SwappedOperands, SwappedDivision, AtMostIsLess, AtLeastIsGreater, NotEqualSubtracts, OrAdds, NegationDoesNothing,
	GroupsToTheRight, RoundedFloats, SwappedWidthHeight, SwappedWriteXY, SwappedBoxSize, SwappedArguments,
	ThenFallsIntoElse, LoopSkipsOneBack, StepBeforeBody, ForLeavesFrame, ElseLeavesFrame, OutermostName,
	StoresAtLevelZero, ReturnLeavesFrames, ReversedPusha, ReversedResult, StoreIgnoresIndex, StoreIgnoresBase,

	SlotsWrap, OneDigitSlots, LevelsStopAtFour, LongJumpsWrap, LongLoopsWrap, FourthFunctionLost, FifthArgumentSwapped,
	ForJumpsOntoStore, AssignmentLeavesCopy, IfDropsAgain, ReturnClosesOneFrame, ReturnForgetsFor, SharedLoopStart,
	LocalsOverParameters, ArrayIsOneArgument, ElementLevelZero, LongListsCut, LargeIntsWrap,

	UncheckedConditions, UncheckedCalls, UncheckedReturns, UncheckedAssignments, UncheckedDrawing,
}
