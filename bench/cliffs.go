package main

import (
	"fmt"
	"strings"
)

// hotLoop is long enough for the default engine to compile the program that it ends.
func hotLoop() string {
	return fmt.Sprintf("let t: int = 0; for (let i: int = 0; i < %d; i = i + 1) { t = (t + i) %% 1000; } __print t;",
		scaled(15_000_000))
}

// repeated runs a statement n times.
func repeated(n int, statement string) string {
	return fmt.Sprintf("for (let i: int = 0; i < %d; i = i + 1) { %s }", scaled(n), statement)
}

// The shapes on which machine code gains least, or costs most to make. A process is charged
// with the peak memory of the one that started it, so the largest program is made last.
var cliffs = []struct {
	name string
	make func() string
}{
	{"3 million delays", func() string { return repeated(3_000_000, "__write 1, 1, i as colour; __delay 1;") }},
	{"a million clears", func() string { return repeated(1_000_000, "__clear #ff0000;") }},
	{"a large array in the base case of a recursion", func() string {
		return `fun f(n: int) -> int { if (n == 0) { let a: int[40000] = [1]; return a[n]; } return f(n - 1) + 1; }` +
			repeated(300, "f(500);")
	}},
	{"800 filled arrays, then a loop", func() string { return numbered("let a@: int[12] = [7];\n", 800) + hotLoop() }},
	{"4,000 short circuits, then a loop", func() string {
		return "let x: int = __width; __print x < 0" + numbered(" or x == @ + 99", scaled(4000)) + ";" + hotLoop()
	}},
	{"a loop of 10,000 calls", func() string {
		return "fun g(x: int) -> int { return x % 7; } let s: int = 1;" +
			repeated(600, strings.Repeat("s = g(s) + g(i);\n", scaled(5000)))
	}},
	{"20,000 lines of indexing, then a loop", func() string {
		return "let a: int[50]; let k: int = __width;" +
			strings.Repeat("a[k] = a[a[k]] + a[k + 1];\n", scaled(20_000)) + hotLoop()
	}},
	{"a list of a million colours, drawn in a loop", func() string {
		const pixels = 1 << 20
		draw := fmt.Sprintf("__write i %% 1024, i / 1024 %% 1024, picture[i %% %d];", scaled(pixels))
		return "let picture: colour[] = [" + strings.Repeat("#102030, ", scaled(pixels)-1) + "#405060];" +
			repeated(12*pixels, draw)
	}},
}

func measureCliffs() {
	heading("program", "--engine interp", "default", "÷ interp", "memory of interp", "of the default")
	for _, cliff := range cliffs {
		command := "parlvm --headless " + input("a.parl", cliff.make())
		times := compare(*runs, command+" --engine interp", command)
		requireSameOutput(cliff.name, times)
		row(cliff.name, times[0].String(), times[1].String(), fmt.Sprintf("%.2f", times[1].over(times[0])),
			times[0].memory(), times[1].memory())
	}
}
