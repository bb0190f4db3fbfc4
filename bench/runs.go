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

const runFlags = " --headless --size 256x256 "

// contender is one way to run a program.
type contender struct{ name, command string }

func measureUnseen() {
	extras := []contender{{"with -O", "parlvm" + runFlags + "-O a.parl"}, {"no marks", "parlvm" + runFlags + "a.parir"}}
	measureRuns("unseen", extras, !*smoke)
}

func measureTuned() { measureRuns("programs", nil, false) }

// measureRuns prints the times of a set of programs, each divided by Lua's. The interpreter is slow, so it runs once.
func measureRuns(set string, extras []contender, withInterpreter bool) {
	contenders := append([]contender{{"÷ Lua", "parlvm" + runFlags + "a.parl"}}, extras...)
	contenders = append(contenders, contender{"LuaJIT", "luajit jit.lua"})
	if *against != "" {
		contenders = append(contenders, contender{"the other parlvm", otherParlvm + runFlags + "a.parl"})
	}
	columns, lines := []string{"program", "Lua 5.4", "parlvm"}, []string{"lua5.4 a.lua"}
	for _, c := range contenders {
		columns, lines = append(columns, c.name), append(lines, c.command)
	}
	if withInterpreter {
		columns = append(columns, "--engine interp")
	}
	heading(columns...)

	paths, err := fs.Glob(programs, set+"/*.parl")
	check(err)
	if *smoke {
		paths = paths[:1]
	}
	logSums := make([]float64, len(columns)-3)
	for _, source := range paths {
		stem := strings.TrimSuffix(source, ".parl")
		writeTwins(stem)
		times := compare(*runs, lines...)
		if withInterpreter {
			times = append(times, runOnce("parlvm"+runFlags+"--engine interp a.parl"))
		}
		requireSameOutput(stem, times)
		cells := []string{path.Base(stem), times[0].String(), times[1].String()}
		for i, t := range times[1:] {
			logSums[i] += math.Log(t.over(times[0]))
			cells = append(cells, fmt.Sprintf("%.2f", t.over(times[0])))
		}
		row(cells...)
	}
	cells := []string{"**geometric mean, " + set + "/**", "", ""}
	for _, sum := range logSums {
		cells = append(cells, fmt.Sprintf("**%.3f**", math.Exp(sum/float64(len(paths)))))
	}
	row(cells...)
}

func embedded(path string) string {
	text, err := programs.ReadFile(path)
	check(err)
	return string(text)
}

func writeTwins(stem string) {
	parl, lua := embedded(stem+".parl"), embedded(stem+".lua")
	runOnce("parlc --bare -o a.parir " + input("a.parl", parl))
	input("a.lua", lua)
	input("jit.lua", floorDivision.ReplaceAllString(lua, "math.floor($1 / $2)"))
}

func requireSameOutput(name string, samples []sample) {
	for _, s := range samples[1:] {
		if want := samples[0]; s.printed != want.printed {
			check(fmt.Errorf("%s: %s prints %q, but %s prints %q",
				name, s.command, s.printed, want.command, want.printed))
		}
	}
}
