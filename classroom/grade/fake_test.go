package grade

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"parl/compiler"
	"parl/diag"
	"parl/parir"
)

// TestMain lets the test binary be a student's compiler: BINARY fake HABIT IN OUT.
func TestMain(m *testing.M) {
	if len(os.Args) == 5 && os.Args[1] == "fake" {
		if err := fakeCompiler(os.Args[2], os.Args[3], os.Args[4]); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		return
	}
	os.Exit(m.Run())
}

func fake(habit string) Command {
	return Command{Words: []string{os.Args[0], "fake", habit, inWord, outWord}, Timeout: time.Minute}
}

// fakeCompiler is parlc with a habit: an option, one of the bugs, or a listing that it always writes.
func fakeCompiler(habit, in, out string) error {
	if text, always := strings.CutPrefix(habit, "always "); always {
		return os.WriteFile(out, []byte(strings.ReplaceAll(text, "; ", "\n")), 0o666)
	}
	text, err := os.ReadFile(in)
	if err != nil {
		return err
	}
	listing, err := compileWith(habit, string(text))
	if err != nil {
		return err
	}
	return os.WriteFile(out, []byte(listing), 0o666)
}

func compileWith(habit, program string) (string, error) {
	options := compiler.Options{Optimise: habit == "optimises"}
	if habit == "course" {
		options.Dialect = compiler.Course
	}
	listing, err := compiler.Compile(diag.NewSource("program.parl", program), options)
	if err != nil {
		return "", err
	}
	bug := bugs[habit]
	if bug != nil {
		bug(listing.Code)
	}
	var text strings.Builder
	err = listing.Write(&text, parir.WriteOptions{Bare: bug != nil})
	return text.String(), err
}

// bugs are the classic ones. Each changes instructions in place, so that jumps keep their targets.
var bugs = map[string]func(code []parir.Instruction){
	"reversed arrays": func(code []parir.Instruction) {
		// parlc follows a pusha with code that puts the elements back in order.
		for i, in := range code {
			if in.Op == parir.PushArray && in.Symbol != nil {
				clear(code[i+1:][:parir.ReversalLength])
			}
		}
	},
	"offset wrong by one": func(code []parir.Instruction) {
		for i, in := range code {
			if in.Op == parir.PushPC && in.Value < 0 {
				code[i].Value++
			}
		}
	},
	"ret with scopes open": func(code []parir.Instruction) {
		for i := range code {
			if code[i].Op == parir.CloseFrame && leavesFunction(code[i:]) {
				code[i] = parir.Instruction{}
			}
		}
	},
	"swapped operands": func(code []parir.Instruction) {
		isOperand := func(in parir.Instruction) bool { return in.Op == parir.Push || in.Op == parir.PushSlot }
		for i, in := range code {
			if in.Op.IsBinary() && isOperand(code[i-1]) && isOperand(code[i-2]) {
				code[i-1], code[i-2] = code[i-2], code[i-1]
			}
		}
	},
	"keeps fractions": func(code []parir.Instruction) { // no bug at all, by the course's definition
		for i := range code {
			if i+parir.TruncationLength <= len(code) && code[i+2].Op == parir.Store && code[i+5].Op == parir.Mod && code[i+7].Op == parir.Sub {
				clear(code[i:][:parir.TruncationLength])
			}
		}
	},
	"shadowed name": func(code []parir.Instruction) {
		var frames [][]*parir.Symbol // of blocks, outermost first
		for i, in := range code {
			switch {
			case in.Op == parir.OpenFrame && in.Symbol != nil:
				frames = append(frames, in.Symbol.Variables)
			case in.Op == parir.OpenFrame:
				frames = append(frames, nil)
			case in.Op == parir.CloseFrame && !leavesFunction(code[i:]):
				frames = frames[:len(frames)-1]
			case in.Op == parir.PushSlot && in.Symbol != nil:
				resolveOutermost(&code[i], frames)
			}
		}
	},
}

func leavesFunction(code []parir.Instruction) bool {
	after := slices.IndexFunc(code, func(in parir.Instruction) bool { return in.Op != parir.CloseFrame })
	return code[after].Op == parir.Return
}

// resolveOutermost searches the scopes from the wrong end.
func resolveOutermost(in *parir.Instruction, frames [][]*parir.Symbol) {
	for depth, variables := range frames {
		for _, variable := range variables {
			if variable.Name == in.Symbol.Name {
				in.Value, in.Level = float64(variable.Slot), parir.Level(len(frames)-1-depth)
				return
			}
		}
	}
}
