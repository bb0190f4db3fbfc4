package main

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"parl/classroom/launch"
	"parl/internal/cli"
)

// launchHelp is the part of a command's help that says how it starts a compiler.
const launchHelp = `The command runs once for each program, with no shell. The word :in becomes the
program's file, and :out the file for the listing. Without :in the program is on
standard input, and without :out the listing is found in standard output. A
compiler rejects a program by a non-zero exit code, or by writing no listing.`

const defaultCompilerTimeout = 10 * time.Second

// launcher holds the flags that say how to start somebody else's compiler.
type launcher struct {
	dir, inFile, outFile string
	timeout              *time.Duration
}

// launchFlags gives a command --dir, --in-file, --out-file and --timeout.
func launchFlags(command *cobra.Command) *launcher {
	const timeoutUsage = "the `TIME` allowed for each run of the compiler, and of its listing"
	l := &launcher{timeout: timeLimitFlag(command, defaultCompilerTimeout, timeoutUsage)}
	l.addPlaceFlags(command.Flags())
	_ = command.MarkFlagDirname("dir")
	return l
}

func (l *launcher) addPlaceFlags(flags *pflag.FlagSet) {
	flags.StringVar(&l.dir, "dir", "", "run the compiler in folder `DIR`")
	flags.StringVar(&l.inFile, "in-file", "", "the compiler always reads its program from `FILE`")
	flags.StringVar(&l.outFile, "out-file", "", "the compiler always writes its listing to `FILE`")
}

// compiler returns the compiler whose command follows `--`, if there is such a program.
func (l *launcher) compiler(command *cobra.Command, args []string) (*launch.Command, error) {
	if len(args) == 0 || command.ArgsLenAtDash() > 0 {
		return nil, errors.New("expected the compiler's command after `--`, as in: " +
			command.CommandPath() + " -- python3 main.py :in :out")
	}
	compiler := l.command(args)
	return compiler, compiler.Check()
}

func (l *launcher) command(words []string) *launch.Command {
	return &launch.Command{Words: words, Dir: l.dir, InFile: l.inFile, OutFile: l.outFile, Timeout: *l.timeout}
}

// untilInterrupted returns a context that ends on Ctrl-C and the like.
// The compilers are in process groups of their own, so no signal reaches them but through us.
func untilInterrupted(command *cobra.Command) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(command.Context(), append(cli.Interrupts(), syscall.SIGQUIT)...)
}

// ownName returns the shortest word that starts this program again. PowerShell gives it its full path.
func ownName() string {
	const name = "parlvm"
	onPath, _ := exec.LookPath(name)
	found, foundErr := os.Stat(onPath)
	self, selfErr := os.Stat(os.Args[0])
	if foundErr == nil && selfErr == nil && os.SameFile(found, self) {
		return name
	}
	return os.Args[0]
}
