package main

import "fmt"

// measureMarks times what a listing without marks, such as a student's, could be slower at.
func measureMarks() {
	heading("program", "with marks", "without", "÷ marked")
	for _, program := range [][2]string{
		{"a float in the frame of an int array", "let a: int[1000]; let x: float = 0.5;" +
			repeated(40_000_000, "a[i % 1000] = (a[i % 997] + i) % 10007;") + "__print a[7]; __print x;"},
		{"a large array passed to a small function", `let a: int[10000] = [3]; let sum: int = 0;
			fun at(b: int[10000], i: int) -> int { let k: int = i % 10000; return b[k]; }` +
			repeated(60_000_000, "sum = sum + at(a, i);") + "__print sum;"},
	} {
		runOnce("parlc --bare -o a.parir " + input("a.parl", program[1]))
		times := compare(*runs, "parlvm --headless a.parl", "parlvm --headless a.parir")
		requireSameOutput(program[0], times)
		row(program[0], times[0].String(), times[1].String(), fmt.Sprintf("%.2f", times[1].over(times[0])))
	}

	// With marks, a fault is reported as soon as it is reached.
	fmt.Println()
	heading("late fault", "to reach it", "to report it without marks", "÷")
	for _, program := range [][2]string{
		{"a division by zero after a loop", "let t: int = 0;" + repeated(100_000_000, "t = (t + i) % 1000;") +
			"__print 1 / (t - t);"},
		{"the same at the end of a recursion", fmt.Sprintf(`let left: int = %d;
			fun f(n: int) -> int {
				if (n < 2) { left = left - 1; return 7 / left; }
				return f(n - 1) + f(n - 2);
			}
			f(60);`, scaled(40_000_000))},
	} {
		runOnce("parlc --bare -o a.parir " + input("a.parl", program[1]))
		times := compare(*runs, "parlvm --headless a.parl"+faults, "parlvm --headless a.parir"+faults)
		row(program[0], times[0].String(), times[1].String(), fmt.Sprintf("%.2f", times[1].over(times[0])))
	}
}
