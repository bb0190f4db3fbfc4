package grade

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"parl/diag"
	"parl/internal/files"
	"parl/parir"
)

// The words in a command that stand for its files.
const (
	inWord  = "{in}"
	outWord = "{out}"
)

// MaxOutput is the most that a compiler may write for one case, in bytes.
const MaxOutput = 16 << 20

const (
	outputCheckEvery = 20 * time.Millisecond
	messageEnds      = 4   // lines shown from each end of what a compiler says
	messageWidth     = 200 // characters shown of each
)

// Command is the compiler that is being graded.
type Command struct {
	Words   []string // the program and its arguments
	Timeout time.Duration
}

// attempt is what came of one run of the compiler.
type attempt struct {
	broke   *Failure // it hung, crashed or wrote too much
	code    int
	listing *diag.Source // whatever it wrote there
	said    string       // the gist of its other output
}

// accepted reports whether the compiler meant to give a listing. One that will
// not load still counts, or a compiler could reject by writing bad code.
func (a *attempt) accepted() bool { return a.code == 0 && parir.LooksLikeListing(a.listing) }

// check finds out, before any case runs, whether there is such a program.
func (c Command) check() error {
	name := c.Words[0]
	_, err := exec.LookPath(name)
	if err == nil {
		return nil
	}
	advice := "there is no such command"
	if info, statErr := os.Stat(name); statErr == nil && info.IsDir() {
		advice = "it is a folder"
	} else if statErr == nil && filepath.Base(name) == name {
		advice = fmt.Sprintf("write .%c%s for a program in this folder, or put its interpreter first", filepath.Separator, name)
	} else if statErr == nil {
		advice = "it is not executable; a script needs its interpreter first"
	} else if strings.Contains(name, " ") {
		advice += "; no shell is used, so do not put the whole command in quotes"
	}
	return fmt.Errorf("cannot run the compiler `%s`: %s", name, advice)
}

func (c Command) mentions(word string) bool {
	return slices.ContainsFunc(c.Words[1:], func(argument string) bool { return strings.Contains(argument, word) })
}

// workspace is the temporary folder of one run. Output goes to files rather than
// pipes, so that a process that the compiler leaves behind cannot keep us waiting.
type workspace struct{ folder, in, out, stdout, stderr string }

// compile runs the compiler on a program. Messages call its two files by the given names.
func (c Command) compile(ctx context.Context, program, inName, outName string) (*attempt, error) {
	folder, err := os.MkdirTemp("", "parlvm-grade-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	file := func(name string) string { return filepath.Join(folder, name) }
	w := workspace{folder, file("program.parl"), file("program.parir"), file("stdout"), file("stderr")}
	if err := os.WriteFile(w.in, []byte(program), 0o666); err != nil {
		return nil, err
	}
	a, err := c.run(ctx, w)
	if err != nil {
		return nil, err
	}

	listing := w.stdout
	if c.mentions(outWord) {
		listing = w.out
	}
	a.listing = diag.NewSource(outName, readOutput(listing))
	said := readOutput(w.stderr)
	if listing != w.stdout || !a.accepted() {
		said = readOutput(w.stdout) + said
	}
	a.said = gist(strings.NewReplacer(w.in, inName, w.out, outName).Replace(said))
	return a, nil
}

func (c Command) run(ctx context.Context, w workspace) (*attempt, error) {
	process := exec.Command(c.Words[0])
	for _, argument := range c.Words[1:] {
		process.Args = append(process.Args, strings.NewReplacer(inWord, w.in, outWord, w.out).Replace(argument))
	}
	input := w.in
	if c.mentions(inWord) {
		input = os.DevNull
	}
	stdin, inErr := os.Open(input)
	stdout, outErr := os.Create(w.stdout)
	stderr, errErr := os.Create(w.stderr)
	for _, file := range []*os.File{stdin, stdout, stderr} {
		defer file.Close() // harmless on one that did not open
	}
	if err := errors.Join(inErr, outErr, errErr); err != nil {
		return nil, err
	}
	process.Stdin, process.Stdout, process.Stderr = stdin, stdout, stderr

	killAll, err := startGroup(process)
	if errors.Is(err, syscall.ENOEXEC) {
		return nil, fmt.Errorf("cannot run the compiler `%s`: it is no program for this machine; a script needs its interpreter first", c.Words[0])
	} else if err != nil {
		return nil, fmt.Errorf("cannot run the compiler `%s`: %w", c.Words[0], causeOf(err))
	}
	exited := make(chan struct{})
	go func() {
		_ = process.Wait() // ProcessState says all that the error would
		close(exited)
	}()
	broke := c.watch(ctx, w, exited)
	killAll()
	<-exited
	if how, crashed := crashOf(process.ProcessState); broke == nil && crashed {
		broke = &Failure{Reason: Crashed, Message: "the compiler crashes (" + how + ")"}
	}
	return &attempt{broke: broke, code: process.ProcessState.ExitCode()}, ctx.Err()
}

// causeOf leaves out the name of the system call that failed.
func causeOf(err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		return cause
	}
	return err
}

// watch waits until the compiler exits, or has to be stopped.
func (c Command) watch(ctx context.Context, w workspace, exited <-chan struct{}) *Failure {
	deadline, ticks := time.After(c.Timeout), time.Tick(outputCheckEvery)
	for running := true; running; {
		select {
		case <-ctx.Done():
			return nil
		case <-deadline:
			return &Failure{Reason: TimedOut, Message: fmt.Sprintf("the compiler is still running after %s", c.Timeout)}
		case <-exited:
			running = false
		case <-ticks:
		}
		if sizeOf(w.out)+sizeOf(w.stdout)+sizeOf(w.stderr) > MaxOutput {
			return &Failure{Reason: Flooded, Message: fmt.Sprintf("the compiler writes more than the limit of %d MiB", MaxOutput>>20)}
		}
	}
	return nil
}

func sizeOf(path string) int64 {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		return info.Size()
	}
	return 0
}

// readOutput takes a file that is missing, unreadable or past the limit for an empty one.
func readOutput(path string) string {
	if sizeOf(path) == 0 {
		return ""
	}
	source, err := files.Read(path, MaxOutput)
	if err != nil {
		return ""
	}
	return source.Text
}

// gist keeps both ends of a message, because a stack trace may have its cause at either.
func gist(said string) string {
	lines := strings.FieldsFunc(strings.TrimSpace(said), func(r rune) bool { return r == '\n' || r == '\r' })
	if hidden := len(lines) - 2*messageEnds; hidden > 1 {
		lines = slices.Concat(lines[:messageEnds], []string{fmt.Sprintf("… %d more lines …", hidden)}, lines[len(lines)-messageEnds:])
	}
	for i, line := range lines {
		lines[i] = diag.Printable(fmt.Sprintf("%.*s", messageWidth, line))
	}
	return strings.Join(lines, "\n")
}
