package native_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func pick(random *rand.Rand, choices ...string) string { return choices[random.IntN(len(choices))] }

// arrayProgram makes functions that pass, change and return arrays. Machine code copies
// an array only where it must, and lets calls share memory, so much could go wrong.
func arrayProgram(random *rand.Rand) string {
	const functions = 4
	length := []int{2, 5, 14, 70}[random.IntN(4)]
	array := fmt.Sprintf("int[%d]", length)
	index := func() string { return pick(random, "0", "1", fmt.Sprint(length-1), fmt.Sprint("n % ", length)) }
	// A value in function f may call those up to it, itself included.
	var value func(f, depth int) string
	value = func(f, depth int) string {
		if depth == 0 || random.IntN(3) == 0 {
			return pick(random, "a", "b", "outer")
		}
		return fmt.Sprintf("f%d(%s, n - 1, %s)", random.IntN(f+1), value(f, depth-1), value(f, depth-1))
	}
	statement := func(f int) string {
		return pick(random,
			pick(random, "a", "b", "outer")+"["+index()+"] = (a[0] + b["+index()+"] * 3 + n) % 1000;",
			pick(random, "a", "b", "outer")+" = "+value(f, 1)+";",
			"if (n % 2 == 1) { let c: "+array+" = "+value(f, 1)+"; c["+index()+"] = n; return c; }",
			"{ let d: "+array+" = [n]; __print sum(d, "+value(f, 1)+"); }",
			"for (let i: int = 0; i < 2; i = i + 1) { __print sum("+value(f, 1)+", a); }")
	}
	var text strings.Builder
	fmt.Fprintf(&text, "let outer: %s = [3]; fun sum(a: %[1]s, b: %[1]s) -> int { return a[0] * 7 + b[1]; }\n", array)
	for f := range functions {
		fmt.Fprintf(&text, "fun f%d(a: %s, n: int, b: %[2]s) -> %[2]s { if (n < 1) { return %s; }\n",
			f, array, pick(random, "a", "b"))
		for range random.IntN(3) {
			text.WriteString(statement(f) + "\n")
		}
		text.WriteString("return " + value(f, 2) + "; }\n")
	}
	fmt.Fprintf(&text, "let a: %s = [1]; let b: %[1]s = [2]; a[1] = 5;\n", array)
	fmt.Fprintf(&text, "for (let n: int = 1; n < 5; n = n + 1) { a = f%d(b, n, %s); __print a; __print outer; }",
		functions-1, value(functions-1, 1))
	return text.String()
}

func TestEnginesAgreeOnArraysAsValues(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seedCount; seed++ {
		agreeInEveryForm(t, arrayProgram(rand.New(rand.NewPCG(seed, 5))))
	}
}
