package shell

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mattn/go-runewidth"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/compiler"
	"parl/diag"
	"parl/internal/prompt"
	"parl/vm"
)

const program = `let a: int[] = [1, 2, 3];

fun twice(n: int) -> int[2] {
    if (n < 0) {
        n = 0;
    } else {
        n = n + 0;
    }
    return [n, 2 * n];
}
for (let i: int = 0; i < 3; i = i + 1) {
    let pair: int[2] = twice(i);
    a[i] = pair[1];
    __write i, 0, #00ff00;
}
{
    let a: bool = true;
    __print __random_int 1000000;
}
`

var (
	currentLine = regexp.MustCompile(`^(?:source)? +=> *(\d+) \| [^*]*\S`)
	stopRow     = regexp.MustCompile(`^((source|code|stack|frames|calls)  |\(parlvm\)|  )`)
)

// transcript returns all that the debugger writes, for commands with a ; between them.
func transcript(t *testing.T, source, commands string, options compiler.Options, columns int) string {
	built, err := compiler.Build(diag.NewSource("p.parl", source), options)
	require.NoError(t, err)
	var out strings.Builder
	p := prompt.New(strings.NewReader(strings.ReplaceAll(commands, ";", "\n")), &out, &out)
	p.PipeColumns = columns
	require.NoError(t, Run(p, built, vm.Options{Width: 4, Height: 2, Seed: 1}))
	return out.String()
}

// converse returns what the debugger says after its first stop. Each later stop is cut down to its source line.
func converse(t *testing.T, source, commands string) string {
	var said []string
	for line := range strings.Lines(transcript(t, source, commands, compiler.Options{}, 200)) {
		if match := currentLine.FindStringSubmatch(line); match != nil {
			said = append(said, "@"+match[1])
		} else if !stopRow.MatchString(line) || strings.Contains(line, "hides") {
			said = append(said, strings.TrimSpace(line))
		}
	}
	return strings.Join(said[1:], "; ")
}

// expectAnswers takes pairs: some commands, and what they should say.
func expectAnswers(t *testing.T, source string, pairs ...string) {
	for pair := range slices.Chunk(pairs, 2) {
		t.Run(pair[0], func(t *testing.T) {
			want := regexp.MustCompile(`\n\s*`).ReplaceAllString(pair[1], " ")
			got := regexp.MustCompile(`: the last is \d+`).ReplaceAllString(converse(t, source, pair[0]), "")
			assert.Equal(t, want, got)
		})
	}
}

const ended = "The program has ended. `back` and `reverse-continue` go back into it."

func TestMoving(t *testing.T) {
	expectAnswers(t, program,
		"s;;;;;;s", "@11; @12; @3; @4; @6; @7; @9",
		"n;;;;n 2", "@11; @12; @13; @14; @12",
		"n 3;back;;rs 99", "@13; @12; @9; This is the start of the program.",
		"# a comment;step 2;q;s", "@12",
		"c;back;c", "238423; "+ended+"; @18; 238423; "+ended,
		"until 14;u;u;p a", "@14; @11; @16; a = [0, 2, 4]",
		"s 3;until 18", "@3; @12",
	)
}

func TestBreakpointsAndWatchpoints(t *testing.T) {
	expectAnswers(t, program,
		"b 1;run;b 2;b 6;i b", `Breakpoint 1: p.parl:1; Stopped at breakpoint 1: p.parl:1; @1; Breakpoint 2: p.parl:3;
			Breakpoint 3: p.parl:6; Breakpoint 1: p.parl:1; Breakpoint 2: p.parl:3; Breakpoint 3: p.parl:6`,
		"b twice;c 3;bt;fin", `Breakpoint 1: p.parl:3; Stopped at breakpoint 1: p.parl:3; @3;
			#0  twice(n = 2) at p.parl:3; #1  the main program at p.parl:12; twice returned [2, 4].; @12`,
		"b 9;n 3;d;i b", `Breakpoint 1: p.parl:9; Stopped at breakpoint 1: p.parl:9; @9;
			No breakpoints or watchpoints.`,
		"catch draw;c 2;p a[i];p [0:1];p [2:^1];p pixel 0, 0", `Breakpoint 1: every draw;
			Stopped at breakpoint 1: every draw; @14; a[1] = 2; [0:1] = 1; [2:^1] = 3; pixel 0, 0 = #00ff00`,
		"b p.parl:18;c;p a;i locals", `Breakpoint 1: p.parl:18; Stopped at breakpoint 1: p.parl:18; @18;
			a = true; which hides a = [0, 2, 4], declared on line 1; a: bool = true`,
		"n;watch a[2];c;rc", `@11; Watchpoint 1: a[2]; Watchpoint 1: a[2] goes from 3 to 4; @14;
			Watchpoint 1: a[2] goes from 3 to 4; @13`,
		"c;watch pixel 1 0;rc;screen", "238423; "+ended+`; Watchpoint 1: pixel 1, 0;
			Watchpoint 1: pixel 1, 0 goes from #000000 to #00ff00; @14; ┌────┐; │▄   │; └────┘`,
	)
}

const factorial = `let calls: int = 0;
fun fact(n: int) -> int {
    calls = calls + 1;
    if (n < 2) { return 1; }
    return n * fact(n - 1);
}
for (let i: int = 3; i < 5; i = i + 1) {
    __print fact(i);
}
`

func TestConditions(t *testing.T) {
	const stop = "Stopped at breakpoint 1: p.parl:5 if n == 2; @5"
	expectAnswers(t, factorial,
		"b 5 if n == 2;c;p calls;c;p calls;rc;p calls",
		"Breakpoint 1: p.parl:5 if n == 2; "+stop+"; calls = 2; 6; "+stop+"; calls = 6; "+stop+"; calls = 2",
		"b 7 if i == 4;c", "Breakpoint 1: p.parl:7 if i == 4; 6; 24; Stopped at breakpoint 1: p.parl:7 if i == 4; @7",
		"b fact if [0:0] == 4;c;p n", `Breakpoint 1: p.parl:2 if [0:0] == 4; 6;
			Stopped at breakpoint 1: p.parl:2 if [0:0] == 4; @2; n = 4`,
		"n;watch calls if calls > 3;c", `@7; Watchpoint 1: calls if calls > 3; 6;
			Watchpoint 1: calls goes from 3 to 4; @4`,
		"b 4 if 6 / (n - 2) < 0;c", `Breakpoint 1: p.parl:4 if 6 / (n - 2) < 0;
			The condition of breakpoint 1 cannot be evaluated here.; error: division by zero: 6 / 0;
			Stopped at breakpoint 1: p.parl:4 if 6 / (n - 2) < 0; @4`,
		"b 5 if i == 2;b 5 if n;b 5 if;i b", "error: there is no variable at that place named `i`; "+
			"error: a condition is a bool, but `n` has the type int; "+
			"error: expected a condition after `if`, such as n == 2; No breakpoints or watchpoints.",
	)
}

func TestSelectingCalls(t *testing.T) {
	expectAnswers(t, factorial,
		"s 11;up;p n;p [0:0] * 2;;up 9;p i;up;down;frame 0;p n;down;frame 4",
		`@2; #1  fact(n = 2) at p.parl:5; @5; n = 2; [0:0] * 2 = 4; [0:0] * 2 = 4; #3  the main program at p.parl:8; @8;
			i = 3; error: this is the main program, which nothing called; #2  fact(n = 3) at p.parl:5; @5;
			#0  fact(n = 1) at p.parl:2; @2; n = 1; error: this is the innermost frame;
			error: there is no frame 4: the program is within 3 calls`,
		"s 11;up;finish;p n", "@2; #1  fact(n = 2) at p.parl:5; @5; fact returned 2.; @5; n = 3",
		"s 11;up;s;p n", "@2; #1  fact(n = 2) at p.parl:5; @5; @3; n = 1",
	)
}

func TestDisplays(t *testing.T) {
	expectAnswers(t, factorial,
		"display calls;display cals;s 3;display n * n;fin;undisplay 1;i display;undisplay 1",
		"1: calls = <`calls` has no value yet: it is declared on line 1>; "+
			"error: there is no variable in scope named `cals`; did you mean `calls`?; "+`@2; 1: calls = 0;
			2: n * n = 9; fact returned 6.; @8; 1: calls = 3; 2: n * n;`+
			" error: there is no display 1; `info display` lists them",
	)
}

func TestExpressionsChangeNothing(t *testing.T) {
	for _, optimise := range []bool{false, true} {
		const commands = "catch print;c;p fact(5) / 7 + calls;p calls;p [__width > 3, true];p 7 / 2 as float;d;c"
		said := transcript(t, factorial+"__print calls;", commands, compiler.Options{Optimise: optimise}, 0)
		for _, want := range []string{"calls = 20\n", "\ncalls = 3\n", "= [true, true]\n", "= 3.5\n", "\n6\n24\n7\n"} {
			assert.Contains(t, said, want)
		}
	}
}

func TestMistakes(t *testing.T) {
	for command, want := range map[string]string{
		"stpe":          "there is no command `stpe`; did you mean `step`?",
		"ba":            "`ba` could be back or backi or backtrace",
		"step x":        "expected a count of at least 1, not `x`",
		"finish":        "the program is not in a call; `continue` runs to its end",
		"finish 1":      "`finish` takes no argument",
		"d 4":           "there is no breakpoint or watchpoint 4; `info breakpoints` lists them",
		"b 99":          "p.parl has no code on or after line 99",
		"b twise":       "there is no function or label `twise`; did you mean `twice`?",
		"b *9999":       "there is no address 9999",
		"b q.parl:1":    "`q.parl` is not a file of this program",
		"p a":           "`a` has no value yet: it is declared on line 1",
		"n;p a[3]":      "index 3 is out of range: `a` has elements 0 to 2",
		"n;p a[true]":   "an index is an int, but `true` has the type bool",
		"n;p [9:0]":     "[9:0] does not exist: its frame has 3 slots",
		"n;p [0:9]":     "there is no frame at level 9: the machine has 2 frames open",
		"p pixel 4 0":   "pixel 4, 0 is outside the display, which is 4 by 2",
		"n;p a[0] = 1":  "`a[0] = 1` is not an expression",
		"n;p a[0] + .5": "expression:1:8: error:",
		"p twice(true)": "expression:1:7: error:",
	} {
		assert.Contains(t, converse(t, program, command), want, command)
	}
}

func TestNoRowIsWiderThanTheTerminal(t *testing.T) {
	name := strings.Repeat("long", 30)
	source := "let " + name + ": int[90] = [123456]; // " + strings.Repeat("漢字", 60) + "\n" +
		"fun f(a: int[90]) -> int[90] { return a; }\nlet b: int[] = f(" + name + "); __print b[b[0]];"
	for _, columns := range []int{20, 40, 80} {
		commands := "s 2;bt;p a;display a;i locals;up;l;dis;down;fin;i frames;i stack;p x" + name + ";help;c;c"
		for row := range strings.Lines(transcript(t, source, commands, compiler.Options{}, columns)) {
			assert.LessOrEqual(t, runewidth.StringWidth(strings.TrimSuffix(row, "\n")), columns, row)
		}
	}
}
