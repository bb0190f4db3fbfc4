package standin

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"time"

	"parl/classroom/features"
	"parl/classroom/launch"
	"parl/diag"
)

// firstWord tells a test binary that it has been started as a compiler.
const firstWord = "stand-in"

// Command starts the running test binary as this compiler. Its TestMain must call Serve.
func (c Compiler) Command() *launch.Command {
	self, _ := os.Executable()
	words := []string{self, firstWord, "-bug", string(c.Bug), "-lacks", string(c.Lacks), launch.In, launch.Out}
	return &launch.Command{Words: words, Timeout: time.Minute}
}

// Serve turns a test binary that Command has started into the compiler. In any other, it returns at once.
func Serve() {
	if len(os.Args) > 1 && os.Args[1] == firstWord {
		os.Exit(Main(os.Args[2:]))
	}
}

// Main runs the command `[-bug NAME] [-lacks FEATURE] [-wait TIME] IN OUT`, and returns its exit code.
func Main(args []string) int {
	flags := flag.NewFlagSet(firstWord, flag.ExitOnError)
	bug := flags.String("bug", "", fmt.Sprint("plant one of ", Bugs))
	lacks := flags.String("lacks", "", fmt.Sprintf("reject programs that use one of %q", features.All()))
	wait := flags.Duration("wait", 0, "take this much longer, as a compiler in Python or Java does")
	_ = flags.Parse(args) // It exits on an error.
	c := Compiler{Bug: Bug(*bug), Lacks: features.Feature(*lacks)}
	if flags.NArg() != 2 || c.Bug != "" && !slices.Contains(Bugs, c.Bug) || c.Lacks != "" && c.Lacks.Sample() == "" {
		flags.Usage()
		return 2
	}
	time.Sleep(*wait)
	if err := c.compileFile(flags.Arg(0), flags.Arg(1)); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return 0
}

func (c Compiler) compileFile(in, out string) error {
	text, err := os.ReadFile(in)
	if err != nil {
		return err
	}
	listing, err := c.Listing(diag.NewSource(in, string(text)))
	if err != nil {
		return err
	}
	return os.WriteFile(out, []byte(listing), 0o666)
}
