package main

import (
	"embed"
	"fmt"
	"io/fs"
	"math"
	"path"
	"regexp"
	"strings"
)

// Each program has a twin in Lua that prints the same. The engines were tuned
// on those in programs, and never on those in unseen.
//
//go:embed programs unseen
var programs embed.FS

// LuaJIT has no // operator. The twins use it only between single words.
var floorDivision = regexp.MustCompile(`(\w+) // (\w+)`)

func measureRuns() {
	heading("program", "Lua 5.4", "parlvm", "÷ Lua", "with -O", "--engine interp", "LuaJIT")
	for _, set := range []string{"programs", "unseen"} {
		paths, err := fs.Glob(programs, set+"/*.parl")
		check(err)
		if *smoke {
			paths = paths[:1]
		}
		var logSums [4]float64
		for _, source := range paths {
			name := strings.TrimSuffix(path.Base(source), ".parl")
			times := compare(*runs, commandsFor(strings.TrimSuffix(source, ".parl"))...)
			cells := []string{name, times[0].String(), times[1].String()}
			for i, t := range times[1:] {
				logSums[i] += math.Log(t.over(times[0]))
				cells = append(cells, fmt.Sprintf("%.2f", t.over(times[0])))
			}
			row(cells...)
		}
		cells := []string{"**geometric mean, " + set + "/**", "", ""}
		for _, sum := range logSums {
			cells = append(cells, fmt.Sprintf("**%.2f**", math.Exp(sum/float64(len(paths)))))
		}
		row(cells...)
	}
}

// commandsFor returns the ways to run a program, having checked that they all print the same.
func commandsFor(stem string) []string {
	parl, err := programs.ReadFile(stem + ".parl")
	check(err)
	lua, err := programs.ReadFile(stem + ".lua")
	check(err)
	parlvm := "parlvm --headless --size 256x256 " + input("a.parl", string(parl))
	lines := []string{
		"lua5.4 " + input("a.lua", string(lua)),
		parlvm, parlvm + " -O", parlvm + " --engine interp",
		"luajit " + input("jit.lua", floorDivision.ReplaceAllString(string(lua), "math.floor($1 / $2)")),
	}
	if *smoke {
		lines[3] = parlvm // the interpreter would take seconds
	}
	want := printed(lines[0])
	for _, line := range lines[1:] {
		if got := printed(line); got != want {
			check(fmt.Errorf("%s: %s prints %.80q, but Lua prints %.80q", stem, line, got, want))
		}
	}
	return lines
}
