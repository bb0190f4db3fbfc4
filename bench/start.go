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
	row("parlvm, 20 lines", times[1].String(), fmt.Sprintf("%.1f ms more", (times[1].time-times[0].time).Seconds()*1000))
	row("parlvm --engine interp, 10,000 lines that run briefly", times[2].String(), "")
	row("parlvm, the same", times[3].String(), fmt.Sprintf("%.2f ×", times[3].over(times[2])))

	for _, endless := range [][2]string{
		{"loop", "while (true) {}"},
		{"recursion", "fun f(n: int) -> int { if (n == 0) { return 0; } return f(n - 1) + f(n - 1); } f(200);"},
		{"copying of arrays", "let a: int[1000000]; let b: int[1000000]; while (true) { a = b; }"},
		{"clearing of the largest display", "while (true) { __clear #ffffff; }"},
	} {
		const limit = 300 * time.Millisecond
		stopped := compare(*runs, "parlvm --headless --size 4096x4096 --timeout "+limit.String()+" "+input("endless.parl", endless[1]))[0]
		row("parlvm --timeout 300ms, endless "+endless[0], stopped.String(), fmt.Sprintf("%.0f ms late, start-up included", (stopped.time-limit).Seconds()*1000))
	}
}
