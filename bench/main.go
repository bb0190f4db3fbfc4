// Command bench times parlc and parlvm beside Lua, as whole processes, and
// prints the tables of docs/performance.md.
//
//	go run ./bench [-runs N] [-smoke] [run] [start] [compile] [width]
//
// It needs lua5.4, luac5.4 and luajit on the PATH, and a machine that is otherwise idle.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

var (
	runs  = flag.Int("runs", 3, "how often to run each command; the median counts")
	smoke = flag.Bool("smoke", false, "only show that the benchmarks work, on tiny inputs")
)

// scaled returns the size of an input.
func scaled(n int) int {
	if *smoke {
		return n / 100
	}
	return n
}

var sections = []struct {
	name    string
	measure func()
}{{"run", measureRuns}, {"start", measureStartUp}, {"compile", measureCompiling}, {"width", measureWidth}}

// scratch holds the commands under test and their inputs, and is where they run.
var scratch string

func main() {
	log.SetFlags(0)
	flag.Parse()
	if *smoke {
		*runs = 1
	}
	var err error
	scratch, err = os.MkdirTemp("", "parl-bench")
	check(err)
	defer os.RemoveAll(scratch)

	build := exec.Command("go", "build", "-o", scratch+string(filepath.Separator), "parl/cmd/...", "parl/bench/testdata/empty")
	build.Stderr, build.Env = os.Stderr, append(os.Environ(), "CGO_ENABLED=0")
	check(build.Run())
	check(os.Setenv("PATH", scratch+string(filepath.ListSeparator)+os.Getenv("PATH")))
	for _, section := range sections {
		if flag.NArg() == 0 || slices.Contains(flag.Args(), section.name) {
			section.measure()
			fmt.Println()
		}
	}
}

func check(err error) {
	if err != nil {
		_ = os.RemoveAll(scratch)
		log.Fatal(err)
	}
}

// input writes a file for the commands to read, and returns its name.
func input(name, text string) string {
	check(os.WriteFile(filepath.Join(scratch, name), []byte(text), 0o644))
	return name
}

func heading(columns ...string) {
	row(columns...)
	row(slices.Repeat([]string{"---"}, len(columns))...)
}

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }
