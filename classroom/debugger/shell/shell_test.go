package shell

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/compiler"
	"parl/diag"
	"parl/internal/prompt"
	"parl/parir"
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
	stopRow     = regexp.MustCompile(`^(source|code|stack|frames|calls|\(parlvm\)|  )`)
)

// converse returns what the debugger says after its first stop. Each later stop is cut down to its source line.
func converse(t *testing.T, commands string) string {
	listing, err := compiler.Compile(diag.NewSource("p.parl", program), compiler.Options{})
	require.NoError(t, err)
	assembled, err := parir.Assemble(listing)
	require.NoError(t, err)
	var out strings.Builder
	in := strings.NewReader(strings.ReplaceAll(commands, ";", "\n"))
	require.NoError(t, Run(prompt.New(in, &out, &out), assembled, vm.Options{Width: 4, Height: 2, Seed: 1}))
	var said []string
	for line := range strings.Lines(out.String()) {
		if match := currentLine.FindStringSubmatch(line); match != nil {
			said = append(said, "@"+match[1])
		} else if !stopRow.MatchString(line) || strings.Contains(line, "hides") {
			said = append(said, strings.TrimSpace(line))
		}
	}
	return strings.Join(said[1:], "; ")
}

func TestCommands(t *testing.T) {
	const ended = "The program has ended. `back` and `reverse-continue` go back into it."
	for commands, want := range map[string]string{
		"s;;;;;;s":               "@11; @12; @3; @4; @6; @7; @9",
		"n;;;;n 2":               "@11; @12; @13; @14; @12",
		"n 3;back;;rs 99":        "@13; @12; @9; This is the start of the program.",
		"# a comment;step 2;q;s": "@12",

		"b 1;run;b 2;b 6;i b": "Breakpoint 1: p.parl:1; Stopped at breakpoint 1: p.parl:1; @1; Breakpoint 2: p.parl:3; Breakpoint 3: p.parl:6; " +
			"Breakpoint 1: p.parl:1; Breakpoint 2: p.parl:3; Breakpoint 3: p.parl:6",
		"b twice;c 3;bt;fin": "Breakpoint 1: p.parl:3; Stopped at breakpoint 1: p.parl:3; @3; at p.parl:3; in twice, called at p.parl:12:24; twice returned [2, 4].; @12",
		"b 9;n 3;d;i b":      "Breakpoint 1: p.parl:9; Stopped at breakpoint 1: p.parl:9; @9; No breakpoints or watchpoints.",
		"catch draw;c 2;p a[i];p [0:1];p [2:^1];p pixel 0, 0": "Breakpoint 1: every draw; Stopped at breakpoint 1: every draw; @14; " +
			"a[1] = 2; [0:1] = 1; [2:^1] = 3; pixel 0, 0 = #00ff00",
		"b p.parl:18;c;p a;i locals": "Breakpoint 1: p.parl:18; Stopped at breakpoint 1: p.parl:18; @18; " +
			"a = true; which hides a = [0, 2, 4], declared on line 1; a: bool = true",

		"n;watch a[2];c;rc":                  "@11; Watchpoint 1: a[2]; Watchpoint 1: a[2] goes from 3 to 4; @14; Watchpoint 1: a[2] goes from 3 to 4; @13",
		"c;watch pixel 1 0;rc;screen":        "238423; " + ended + "; Watchpoint 1: pixel 1, 0; Watchpoint 1: pixel 1, 0 goes from #000000 to #00ff00; @14; ┌────┐; │▄   │; └────┘",
		"c;back;c":                           "238423; " + ended + "; @18; 238423; " + ended,
		"stpe;ba;step x;finish;finish 1;d 4": "error: there is no command `stpe`; did you mean `step`?; error: `ba` could be back or backi or backtrace; error: expected a count of at least 1, not `x`; error: the program is not in a call; `continue` runs to its end; error: `finish` takes no argument; error: there is no breakpoint or watchpoint 4; `info breakpoints` lists them",
		"b 99;b twise;b *9999;b q.parl:1":    "error: p.parl has no code on or after line 99; error: there is no function or label `twise`; did you mean `twice`?; error: there is no address 9999; error: `q.parl` is not a file of this program",
		"p a;n;p a[3];p [9:0];p [0:9];p pixel 4 0": "error: `a` has no value yet: it is declared on line 1; @11; error: index 3 is out of range: `a` has elements 0 to 2; " +
			"error: [9:0] does not exist: its frame has 3 slots; error: there is no frame at level 9: the machine has 2 frames open; error: pixel 4, 0 is outside the display, which is 4 by 2",
	} {
		t.Run(commands, func(t *testing.T) {
			assert.Equal(t, want, regexp.MustCompile(`: the last is \d+`).ReplaceAllString(converse(t, commands), ""))
		})
	}
}
