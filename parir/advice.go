package parir

import (
	"maps"
	"slices"
	"strings"

	"parl/diag"
)

// guesses holds the mnemonics of other machines, and what PArIR has in their place.
// The closest spelling would mislead here: `ne` is closest to `ge`.
var guesses = []struct{ words, advice string }{
	{"ne noteq nequal cmpne cne", "to test whether two values differ, write `neq`"},
	{"equ equal equals cmpeq ceq", "to test whether two values are equal, write `eq`"},
	{"lte leq", "for ≤, write `le`"},
	{"gte geq", "for ≥, write `ge`"},
	{"less lss clt slt", "for <, write `lt`"},
	{"greater gtr cgt sgt", "for >, write `gt`"},
	{"cmp test", "each comparison pushes its own 1 or 0: `lt`, `le`, `gt`, `ge`, `eq` or `neq`"},
	{"jump goto br bra j", "push the address, and write `jmp`"},
	{"jnz jt jmpt jmpif cjump brtrue bnez ifne", "push the condition and then the address, and write `cjmp`"},
	{"jz jf jmpf jmpz brfalse beqz ifeq", "`cjmp` jumps if its condition holds, so put `not` after the condition"},
	{"je jne jeq jl jle jlt jg jge jgt beq bne blt ble bgt bge", "compare, push the address, and write `cjmp`"},
	{"neg negate minus", "to negate the top value, write `push 0` and then `sub`"},
	{"rem", "for the remainder, write `mod`"},
	{"plus iadd fadd", "`add` adds numbers of every type"},
	{"subtract isub fsub", "`sub` subtracts numbers of every type"},
	{"mult multiply imul fmul", "`mul` multiplies numbers of every type"},
	{"divide idiv fdiv", "`div` keeps the fraction; to drop it from v, compute v - v % 1 with `sub` and `mod`"},
	{"floor trunc round int ftoi f2i", "to drop the fraction of v, compute v - v % 1 with `sub` and `mod`"},
	{"cast itof i2f", "every value is a float already, so leave this out"},
	{"xor", "for two bools, `neq` is exclusive or"},
	{"shl shr sal sar", "there are no shifts: use `mul` or `div` with a power of 2"},
	{"abs pow sqrt", "there is no such instruction: work it out with `mul`, `div`, `max` and a loop"},
	{"swap swp xchg rot over", "nothing reorders the stack: push the values in the other order, or keep one in a slot"},
	{"ld load lod get", "to read slot i of the frame at level l, write `push [i:l]`"},
	{"lda loada", "to read an array, push its length and write `pusha [i:l]`; for one element, `push +[i:l]`"},
	{"store sto str set mov", "push the value, the slot and the level, and write `st`"},
	{"ldc const pushi pushf li", "to push a number, write `push` and the number"},
	{"alloca", "`alloc` makes slots for arrays too: push how many first"},
	{"enter frame", "to open a frame, push its size and write `oframe`"},
	{"leave", "to close a frame, write `cframe`"},
	{"jsr jal invoke", "push the arguments, their number and the address, and write `call`"},
	{"return rts", "to return from a function, write `ret`"},
	{"hlt stop end exit quit", "to stop the program, write `halt`"},
	{"rand randi random rnd", "for a random whole number, write `irnd`"},
	{"out put println", "to print a value, write `print`"},
	{"sleep wait", "to wait some milliseconds, write `delay`"},
}

// adviseOn says what to write in place of an unknown mnemonic, or returns "" if it cannot guess.
func adviseOn(word string) string {
	for _, guess := range guesses {
		if slices.Contains(strings.Fields(guess.words), strings.ToLower(word)) {
			return guess.advice
		}
	}
	if closest, found := diag.Closest(word, slices.Values(slices.Sorted(maps.Keys(spellings)))); found {
		return "did you mean `" + closest + "`?"
	}
	return ""
}

// adviseOnOperand corrects an instruction that was given the operand which it takes on other machines.
func adviseOnOperand(op Op, operand string) string {
	switch op {
	case Store:
		return "push the value, the slot and the level, and then write `st` alone"
	case Drop:
		return "it forgets the top value; to keep it in a slot, use `st`"
	case Jump, JumpIf, Call:
		if _, ok := readOperand(new(Instruction), operand); ok {
			return "write " + quote("push "+operand) + " on the line before"
		}
	}
	return "its values come from the operand stack, so push them first"
}
