// Command bench times parlc and parlvm beside Lua, as whole processes, and
// prints the tables of docs/performance.md.
//
//	go run ./bench [-runs N] [-against PARLVM] [-smoke] [SECTION...]
//
// The sections are cliffs, run, tuned, marks, start, compile and width. Without any, it measures
// all but tuned, whose programs the engines were tuned on.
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
	runs    = flag.Int("runs", 3, "how often to run each command; the median counts")
	against = flag.String("against", "", "the `path` of another parlvm, to time in the sections run and tuned")
	smoke   = flag.Bool("smoke", false, "only show that the benchmarks work, on tiny inputs")
)

// scaled returns the size of an input.
func scaled(n int) int {
	if *smoke {
		return n / 100
	}
	return n
}

type section struct {
	name    string
	measure func()
}

// The cliffs come first, while this process is small enough not to hide their memory.
var sections = []section{
	{"cliffs", measureCliffs}, {"run", measureUnseen}, {"tuned", measureTuned}, {"marks", measureMarks},
	{"start", measureStartUp}, {"compile", measureCompiling}, {"width", measureWidth},
}

// otherParlvm is the name under which the one to compare against lies on the PATH.
const otherParlvm = "other-parlvm"

// scratch holds the commands under test and their inputs, and is where they run.
var scratch string

func main() {
	log.SetFlags(0)
	flag.Parse()
	if *smoke {
		*runs = 1
	}
	for _, name := range flag.Args() {
		if !slices.ContainsFunc(sections, func(s section) bool { return s.name == name }) {
			log.Fatalf("there is no section %q: see `go doc ./bench`", name)
		}
	}
	var err error
	scratch, err = os.MkdirTemp("", "parl-bench")
	check(err)
	defer os.RemoveAll(scratch)

	folder := scratch + string(filepath.Separator)
	build := exec.Command("go", "build", "-o", folder, "parl/cmd/...", "parl/bench/testdata/empty")
	build.Stderr, build.Env = os.Stderr, append(os.Environ(), "CGO_ENABLED=0")
	check(build.Run())
	if *against != "" {
		binary, err := os.ReadFile(*against)
		check(err)
		check(os.WriteFile(filepath.Join(scratch, otherParlvm), binary, 0o755))
	}
	check(os.Setenv("PATH", scratch+string(filepath.ListSeparator)+os.Getenv("PATH")))
	for _, section := range sections {
		if flag.NArg() == 0 && section.name != "tuned" || slices.Contains(flag.Args(), section.name) {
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
