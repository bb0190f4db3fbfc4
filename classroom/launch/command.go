package launch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"parl/diag"
	"parl/internal/files"
)

// The words in a command that stand for its files. No shell needs them quoted.
const (
	In  = ":in"
	Out = ":out"
)

// Each word has an older spelling in braces. The newer one counts only where
// it is no part of a longer name, as it would be in C:input.
var (
	inWord  = regexp.MustCompile(`\{in\}|\B:in\b`)
	outWord = regexp.MustCompile(`\{out\}|\B:out\b`)
)

// MaxOutput is the most that a compiler may write for one program, in bytes.
const MaxOutput = 16 << 20

const outputCheckEvery = 20 * time.Millisecond

// Command is a Compiler that is started as a process, with no shell.
type Command struct {
	Words   []string // the program and its arguments
	Dir     string   // the folder that it runs in; the current one if empty
	InFile  string   // the file that it always reads, if any, as a path from Dir
	OutFile string   // the file that it always writes, if any
	Timeout time.Duration

	fixedFiles sync.Mutex // only one run at a time can use InFile and OutFile
	pace       pace
	folders    folders
}

// Close removes the temporary folders of the runs so far.
func (c *Command) Close() { c.folders.removeAll() }

// Check finds out, before anything runs, whether there is such a program.
func (c *Command) Check() error {
	if info, err := os.Stat(c.path(".")); err != nil || !info.IsDir() {
		return fmt.Errorf("cannot run the compiler in %s: there is no such folder", c.Dir)
	}
	_, err := c.program()
	return err
}

// program finds the file to run: on the PATH if the first word is a bare name, and else from Dir.
func (c *Command) program() (string, error) {
	name := c.Words[0]
	inDir, err := filepath.Abs(c.path(name))
	if err != nil {
		return "", err
	}
	isBare := filepath.Base(name) == name
	wanted := inDir
	if isBare {
		wanted = name
	}
	if program, err := exec.LookPath(wanted); err == nil {
		return program, nil
	}

	advice := "there is no such command"
	_, notRunnable := exec.LookPath(inDir)
	switch info, err := os.Stat(inDir); {
	case notRunnable == nil:
		advice = fmt.Sprintf("write .%c%s for a program in this folder", filepath.Separator, name)
	case err == nil && info.IsDir():
		advice = "it is a folder"
	case err == nil:
		advice = "it is not executable; a script needs its interpreter first"
	case strings.Contains(name, " "):
		advice += "; no shell is used, so do not put the whole command in quotes"
	}
	return "", c.cannotRun(advice)
}

func (c *Command) cannotRun(why string) error {
	return fmt.Errorf("cannot run the compiler `%s`: %s", c.Words[0], why)
}

// path turns a path as the compiler sees it into one that we can use.
func (c *Command) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(c.Dir, name)
}

func (c *Command) mentions(word *regexp.Regexp) bool {
	return slices.ContainsFunc(c.Words[1:], word.MatchString)
}

func (c *Command) readsStdin() bool   { return c.InFile == "" && !c.mentions(inWord) }
func (c *Command) writesStdout() bool { return c.OutFile == "" && !c.mentions(outWord) }

// Compile runs the compiler once. Its messages call the program's file by the name of the source.
func (c *Command) Compile(ctx context.Context, program *diag.Source) (result *Result, err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if c.InFile != "" || c.OutFile != "" {
		c.fixedFiles.Lock()
		defer c.fixedFiles.Unlock()
	}
	folder, err := c.folders.take()
	if err != nil {
		return nil, err
	}
	defer c.folders.giveBack(folder)
	w, err := c.newWorkspace(folder, program.Text)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, w.close()) }()

	state, stopped, err := c.run(ctx, w)
	if err != nil || stopped != nil {
		return stopped, err
	}
	name := strings.TrimSuffix(program.Name, filepath.Ext(program.Name)) + ".parir"
	stdout, stderr := readStream(w.stdout), readStream(w.stderr)
	var listing *diag.Source
	if c.writesStdout() {
		listing, stdout = findListing(name, stdout)
	} else {
		listing, _ = findListing(name, readOutput(w.out))
	}
	result = c.conclude(state, stderr, listing)
	result.Output = strings.ReplaceAll(strings.ReplaceAll(stdout+"\n"+stderr, w.in, program.Name), w.out, name)
	return result, nil
}

// run waits for the compiler to exit, or else stops it and says why.
func (c *Command) run(ctx context.Context, w *workspace) (state *os.ProcessState, stopped *Result, err error) {
	program, err := c.program()
	if err != nil {
		return nil, nil, err
	}
	process := exec.Command(program)
	process.Dir = c.Dir
	for _, argument := range c.Words[1:] {
		argument = inWord.ReplaceAllLiteralString(argument, w.in)
		process.Args = append(process.Args, outWord.ReplaceAllLiteralString(argument, w.out))
	}
	process.Stdout, process.Stderr = w.stdout, w.stderr
	if c.readsStdin() {
		stdin, err := os.Open(w.in)
		if err != nil {
			return nil, nil, err
		}
		defer stdin.Close()
		process.Stdin = stdin
	}

	killAll, err := startGroup(process)
	if files.IsNotAProgram(err) {
		return nil, nil, c.cannotRun("it is no program for this machine; a script needs its interpreter first")
	} else if err != nil {
		return nil, nil, files.Error("run the compiler", "`"+c.Words[0]+"`", err)
	}
	exited := make(chan struct{})
	go func() {
		_ = process.Wait() // ProcessState says all that the error would.
		close(exited)
	}()
	stopped = c.watch(ctx, w, exited)
	killAll()
	<-exited
	return process.ProcessState, stopped, ctx.Err()
}

// watch returns nil when the compiler exits, and a result if it passes a limit.
func (c *Command) watch(ctx context.Context, w *workspace, exited <-chan struct{}) *Result {
	started, limit := time.Now(), c.pace.limit(c.Timeout)
	deadline, ticks := time.After(limit), time.Tick(outputCheckEvery)
	for running := true; running; {
		select {
		case <-ctx.Done():
			return nil
		case <-deadline:
			c.pace.hung()
			return &Result{Ending: TimedOut, Why: fmt.Sprintf("is still running after %s", limit)}
		case <-exited:
			c.pace.finished(time.Since(started))
			running = false
		case <-ticks:
		}
		if w.written() > MaxOutput {
			return &Result{Ending: Flooded, Why: fmt.Sprintf("writes more than the limit of %d MiB", MaxOutput>>20)}
		}
	}
	return nil
}
