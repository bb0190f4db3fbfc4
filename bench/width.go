package main

import (
	"fmt"
	"strings"
)

// Each shape makes a program that grows in step with n, and is large at 10,000.
var shapes = []struct {
	name string
	make func(n int) string
}{
	{"many functions", func(n int) string { return everydayProgram(10 * n) }},
	{"one huge block", func(n int) string {
		return "let sum: int = 0;\n" +
			numbered("let v@: int = sum % 7 + @;\nif (v@ > 5) { sum = sum + v@; }\n", 2*n) + "__print sum;\n"
	}},
	{"deep nesting", func(n int) string {
		depth := n * 9 / 10
		return "let sum: int = 0;\n" + numbered("if (sum < 9999) { let v@: int = sum; sum = v@ + 1;\n", depth) +
			strings.Repeat("}\n", depth) + "__print sum;\n"
	}},
	{"long expressions", func(n int) string {
		return "let x: float = __width as float;\n" +
			strings.Repeat("__print x"+strings.Repeat(" + x / 2.0", n*9/10)+";\n", 10)
	}},
	{"big arrays", func(n int) string {
		return fmt.Sprintf("let a: int[] = [%s0];\nlet b: int[%d] = [7];\nlet c: int[] = b;\n__print a[5] + c[5];\n",
			numbered("@, ", 10*n), 100*n)
	}},
}

var widthCommands = []string{
	"parlc a.parl", "parlc a.parl --bare", "parlc a.parl -O", "parlc a.parl --check", "parlc a.parl --dialect pixardis",
	"parlc a.parl -O --steps", "parlc a.parl --tokens", "parlc a.parl --ast --types", "parlc a.parl --ast=json",
	"parlc a.parl --ast=xml", "parlc a.parl --ast=dot", "parlc a.parl --ast=svg", "parlc a.parl --symbols",
	"parlc a.parl --listing", "parlc a.parl --fmt",
	"parlvm --headless a.parl", "parlvm --headless a.parir", "parlvm --headless a.parl --engine native",
	"parlvm check a.parir", "parlvm dis a.parir", "parlvm diff a.parl a.parir", "parlvm debug a.parl < continue.txt",
	"parlvm repl < a.parl",
}

// measureWidth looks for work that grows faster than the program, which one round is enough to show.
func measureWidth() {
	input("continue.txt", "continue\nback\nquit\n")
	columns, rows := []string{"command", "20 lines"}, make([][]string, len(widthCommands))
	for i, s := range timeAll(everydayProgram(unitLines)) {
		rows[i] = []string{"`" + strings.Replace(widthCommands[i], " --headless", "", 1) + "`", s.String()}
	}
	for _, shape := range shapes {
		small, large := timeAll(shape.make(scaled(10_000)/10)), timeAll(shape.make(scaled(10_000)))
		columns = append(columns, shape.name)
		for i := range rows {
			rows[i] = append(rows[i], fmt.Sprintf("%s (%.0f×)", large[i], large[i].over(small[i])))
		}
	}
	heading(columns...)
	for _, cells := range rows {
		row(cells...)
	}
	fmt.Println()
	measureOutputs()
}

func timeAll(program string) []sample {
	runOnce("parlc -o a.parir " + input("a.parl", program))
	return compare(1, widthCommands...)
}

// measureOutputs times the work that grows with what a program does, not with its text.
func measureOutputs() {
	const counter = "for (let i: int = 0; i < %d; i = i + 1) { __print i; }"
	input("prints.parl", fmt.Sprintf(counter, scaled(1_000_000)))
	input("steps.parl", fmt.Sprintf(counter, scaled(1_000_000)/18)) // a turn takes 18 steps
	input("pixels.parl", `for (let y: int = 0; y < __height; y = y + 1) {
		for (let x: int = 0; x < __width; x = x + 1) { __write x, y, (x * y) as colour; }
	}`)
	input("frames.parl", `for (let i: int = 0; true; i = i + 1) {
		__write_box __random_int __width, __random_int __height, __width / 8, __height / 8,
			(__random_int 200) * 65793 as colour;
		__delay 20;
	}`)
	frames, side := fmt.Sprint(scaled(1000)), fmt.Sprint(scaled(1024))
	size := " --size " + side + "x" + side
	lines := []string{
		"parlvm prints.parl", "parlvm prints.parl --engine interp",
		"parlvm prints.parl --strict --max-steps 100000000 --timeout 1m --stats",
		"parlvm steps.parl --trace", "parlvm steps.parl --trace=json", "parlvm diff prints.parl prints.parl",
		"parlvm debug prints.parl < continue.txt",
		"parlvm pixels.parl --headless" + size, "parlvm pixels.parl --png a.png --scale 1" + size,
		"parlvm pixels.parl --png a.png --scale 4 --grid" + size,
		"parlvm diff pixels.parl pixels.parl" + size,
		"parlvm frames.parl --gif a.gif --frames " + frames,
		"parlvm frames.parl --gif a.gif --scale 1 --frames " + frames + size,
		"parlvm grade -- parlc {in} -o {out}", "parlc --dfa", "parlc --dfa=dot",
	}
	heading("command", "time")
	for i, s := range compare(1, lines...) {
		row("`"+lines[i]+"`", s.String())
	}
}
