package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"parl/internal/cli"
)

// sample is one run of a command.
type sample struct {
	time      time.Duration
	megabytes float64 // of memory at its peak
	command   string
	printed   string // the start of its output
}

func (s sample) String() string {
	if s.time < 100*time.Millisecond {
		return fmt.Sprintf("%.1f ms", s.time.Seconds()*1000)
	}
	return fmt.Sprintf("%.0f ms", s.time.Seconds()*1000)
}

func (s sample) over(other sample) float64 { return s.time.Seconds() / other.time.Seconds() }

func (s sample) memory() string { return fmt.Sprintf("%.0f MB", s.megabytes) }

// faults ends a command line whose program has to stop with a run-time error.
const faults = " # faults"

// runOnce runs a command line, in which "< file" at the end names standard input.
func runOnce(line string) sample {
	line, mustFault := strings.CutSuffix(line, faults)
	line, inputName, hasInput := strings.Cut(line, " < ")
	words := strings.Fields(line)
	output, err := os.Create(filepath.Join(scratch, "stdout.txt"))
	check(err)
	defer output.Close()
	stderr, err := os.Create(filepath.Join(scratch, "stderr.txt"))
	check(err)
	defer stderr.Close()
	command := exec.Command(words[0], words[1:]...)
	command.Dir, command.Stdout, command.Stderr = scratch, output, stderr
	if hasInput {
		file, err := os.Open(filepath.Join(scratch, inputName))
		check(err)
		defer file.Close()
		command.Stdin = file
	}
	start := time.Now()
	err = command.Run()
	elapsed := time.Since(start)
	code := command.ProcessState.ExitCode()
	if mustFault != (code == int(cli.Fault)) || err != nil && !mustFault && code != int(cli.OutOfTime) {
		said, _ := os.ReadFile(stderr.Name())
		check(fmt.Errorf("%s: exit code %d (%w)\n%.1000s", line, code, err, said))
	}
	printed, err := io.ReadAll(io.NewSectionReader(output, 0, 1000))
	check(err)
	return sample{elapsed, peakMegabytes(command.ProcessState), line, string(printed)}
}

// compare runs the commands in turn, so that a slow spell hits them all, and returns the median of each.
func compare(rounds int, lines ...string) (medians []sample) {
	samples := make([][]sample, len(lines))
	for range rounds {
		for i, line := range lines {
			samples[i] = append(samples[i], runOnce(line))
		}
	}
	for _, s := range samples {
		slices.SortFunc(s, func(a, b sample) int { return cmp.Compare(a.time, b.time) })
		medians = append(medians, s[len(s)/2])
	}
	return medians
}
