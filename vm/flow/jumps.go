package flow

import (
	"math"
	"slices"

	"parl/parir"
)

// jumps is what the text of a listing says about its jumps, whether or not they ever run.
// Unlike an analysis, it is not cut short by the first bug.
type jumps struct {
	code     []parir.Word
	landings map[int32][]int32 // the pushes that name each address
}

func newJumps(code []parir.Word) jumps {
	j := jumps{code, map[int32][]int32{}}
	for push, word := range code {
		if namesAddress(word) {
			j.landings[word.Arg] = append(j.landings[word.Arg], int32(push))
		}
	}
	return j
}

// withOffsets copies a program's code, and writes each numbered jump as an offset.
func withOffsets(program *parir.Program) []parir.Word {
	code := slices.Clone(program.Code)
	for push := range len(code) - 1 {
		// A number that comes after an address is a condition in the wrong place.
		isAddress := code[push+1].Op == parir.Jump ||
			code[push+1].Op == parir.JumpIf && push > 0 && !namesAddress(code[push-1])
		if code[push].Op == parir.Push && isAddress {
			address, _ := program.Constant(push)
			if address == math.Trunc(address) && math.Abs(address) < pastEveryLimit {
				code[push].Op, code[push].Arg = parir.PushPC, int32(address)
			}
		}
	}
	return code
}

func (j jumps) has(address int32) bool { return 0 <= address && int(address) < len(j.code) }

// followsJump reports whether only a jump can lead to an address, because one stands before it.
func (j jumps) followsJump(address int32) bool {
	return address >= 2 && j.has(address) && j.code[address].Op != parir.Label &&
		j.code[address-1].Op == parir.Jump && j.code[address-2].Op == parir.PushPC
}

// isStranded reports whether nothing leads to an address, although it follows a jump.
// A compiler writes a loop's exit there, or a branch, so some offset should name it.
func (j jumps) isStranded(address int32) bool {
	// The course's listings start with a jump over a halt.
	return j.followsJump(address) && len(j.landings[address]) == 0 && (address > 3 || j.code[address].Op != parir.Halt)
}

func (j jumps) strandsCode() bool {
	for address := range int32(len(j.code)) {
		if j.isStranded(address) {
			return true
		}
	}
	return false
}

// nearMisses returns the offsets that may have been meant for a stranded address.
func (j jumps) nearMisses(stranded int32) (pushes []int32) {
	first := int32(0)
	if head := j.code[stranded-2].Arg; head < stranded-2 {
		first = head // the way out of a loop starts inside it
	}
	for landing := stranded - longestShift; landing <= stranded+longestShift; landing++ {
		for _, push := range j.landings[landing] {
			if j.code[push].Op == parir.PushPC && first <= push && push < stranded-2 {
				pushes = append(pushes, push)
			}
		}
	}
	return pushes
}

// rescues returns how many fewer addresses are stranded once a push names another one.
func (j jumps) rescues(push, to int32) (n int) {
	if j.isStranded(to) {
		n++
	}
	if from := j.code[push].Arg; j.followsJump(from) && len(j.landings[from]) == 1 {
		n--
	}
	return n
}

// isPlausible reports whether a compiler could have meant a push to name another address.
// The jump must keep its direction and skip something, and no loop starts with a jump.
func (j jumps) isPlausible(push, to int32) bool {
	if j.code[push].Arg > push {
		return push+2 < to && int(to) <= len(j.code)
	}
	return 0 <= to && to < push && j.code[to+1].Op != parir.Jump
}

// followsReturn reports whether an address holds the cframe that many compilers leave, unreached, after a ret.
func (j jumps) followsReturn(address int32) bool {
	if !j.has(address) || j.code[address].Op != parir.CloseFrame {
		return false
	}
	for address > 0 && j.code[address].Op == parir.CloseFrame {
		address--
	}
	return returns(j.code[address].Op)
}

// families returns the offsets in groups, each of which one slip in a compiler could make wrong together.
func families(code []parir.Word) [][]int32 {
	var backward, forward, conditional []int32
	for push := range int32(len(code) - 1) {
		switch {
		case code[push].Op != parir.PushPC:
		case code[push].Arg <= push:
			backward = append(backward, push)
		case code[push+1].Op == parir.Jump:
			forward = append(forward, push)
		default:
			conditional = append(conditional, push)
		}
	}
	union := func(groups ...[]int32) []int32 { return slices.Sorted(slices.Values(slices.Concat(groups...))) }
	return [][]int32{
		backward, forward, conditional,
		union(backward, forward), union(forward, conditional), union(backward, forward, conditional),
	}
}

// move makes a push name another address.
func (j jumps) move(push, to int32) {
	from := j.code[push].Arg
	j.landings[from] = slices.DeleteFunc(j.landings[from], func(other int32) bool { return other == push })
	j.code[push].Arg, j.landings[to] = to, append(j.landings[to], push)
}
