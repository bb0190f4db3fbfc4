package parir_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"parl/internal/testkit/runtest"
	"parl/parir"
)

func TestDecode(t *testing.T) {
	const (
		truncation = "push 3; push 0; st; push 1; push [3:0]; mod; push [3:0]; "
		reversal   = "push 2; oframe; push 2; push 0; push 0; sta; push 2; "
	)
	single := parir.Sequence{Kind: parir.Single, Length: 1}
	for code, want := range map[string]parir.Sequence{
		"push 3; push 1; st":       {Kind: parir.StoreSlot, Length: 3, Number: 3, Level: 1},
		"push 3; add; push ^1; st": {Kind: parir.StoreElement, Length: 4, Number: 3, Level: parir.AboveBottom(1)},
		"push 3; push 0; sta":      {Kind: parir.StoreSlots, Length: 3, Number: 3},
		"push 3; oframe":           {Kind: parir.OpenScope, Length: 2, Number: 3},
		"push 3; alloc":            {Kind: parir.GrowScope, Length: 2, Number: 3},
		"push 3; push .main; call": {Kind: parir.CallFunction, Length: 3, Number: 3, Target: 1},
		"push #PC+1; jmp":          {Kind: parir.JumpTo, Length: 2, Target: 2},
		"push 0; cjmp":             {Kind: parir.BranchTo, Length: 2},

		truncation + "sub":               {Kind: parir.Truncate, Length: 8, Number: 3},
		truncation + "add":               {Kind: parir.StoreSlot, Length: 3, Number: 3},
		reversal + "pusha [0:0]; cframe": {Kind: parir.Reverse, Length: 9, Number: 2},
		reversal + "pusha [0:1]; cframe": {Kind: parir.OpenScope, Length: 2, Number: 2},

		"push 7; push 7; push [1:2]; mod; push [1:2]; sub; div": {Kind: parir.DivideWhole, Length: 7},
		"push 7; push 7; push [1:2]; mod; push [0:2]; sub; div": single,
		"push 0; push 0; push [1:2]; mod; push [1:2]; sub; div": single,

		"push 99; jmp": single, "push -1; oframe": single, "push 0.5; push 0; st": single, "push 3; push 0": single,
	} {
		assert.Equal(t, want, runtest.Load(t, ".main; "+code).Decode(1), code)
	}
}
