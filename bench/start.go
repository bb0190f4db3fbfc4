package main

import (
	"fmt"
	"time"
)

func measureStartUp() {
	small := "parlvm --headless " + input("small.parl", everydayProgram(unitLines))
	brief := "parlvm --headless " + input("brief.parl", everydayProgram(scaled(10_000)))
	times := compare(10**runs, "empty", small, brief+" --engine interp", brief)
	heading("start to exit", "time", "")
	row("an empty ebiten program", times[0].String(), "")
	row("parlvm, 20 lines", times[1].String(), later(times[1], times[0].time, "more"))
	row("parlvm --engine interp, 10,000 lines that run briefly", times[2].String(), "")
	row("parlvm, the same", times[3].String(), fmt.Sprintf("%.2f ×", times[3].over(times[2])))

	busy := "parlvm --headless " + input("busy.parl", "let t: int = 0;"+repeated(40_000_000, "t = (t + i) % 1000;"))
	times = compare(5**runs, busy+" --engine native", busy)
	row("parlvm --engine native, a busy loop", times[0].String(), "")
	row("parlvm, the same, which starts in the interpreter", times[1].String(), later(times[1], times[0].time, "more"))

	for _, endless := range [][2]string{
		{"loop", "while (true) {}"},
		{"recursion", "fun f(n: int) -> int { if (n == 0) { return 0; } return f(n - 1) + f(n - 1); } f(200);"},
		{"copying of arrays", "let a: int[1000000]; let b: int[1000000]; while (true) { a = b; }"},
		{"clearing of the largest display", "while (true) { __clear #ffffff; }"},
	} {
		const limit = 300 * time.Millisecond
		command := "parlvm --headless --size 4096x4096 --timeout " + limit.String() + " "
		stopped := compare(*runs, command+input("endless.parl", endless[1]))[0]
		row("parlvm --timeout 300ms, endless "+endless[0], stopped.String(), later(stopped, limit, "late"))
	}
}

func later(s sample, than time.Duration, word string) string {
	return fmt.Sprintf("%.1f ms %s", (s.time-than).Seconds()*1000, word)
}
