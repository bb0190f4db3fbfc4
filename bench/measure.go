package main

import (
	"cmp"
	"fmt"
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
}

func (s sample) String() string {
	if s.time < 100*time.Millisecond {
		return fmt.Sprintf("%.1f ms", s.time.Seconds()*1000)
	}
	return fmt.Sprintf("%.0f ms", s.time.Seconds()*1000)
}

func (s sample) over(other sample) float64 { return s.time.Seconds() / other.time.Seconds() }

const outputFile = "stdout.txt"

// runOnce runs a command line, in which "< file" at the end names standard input.
func runOnce(line string) sample {
	line, inputName, hasInput := strings.Cut(line, " < ")
	words := strings.Fields(line)
	output, err := os.Create(filepath.Join(scratch, outputFile))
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
	if timedOut := command.ProcessState.ExitCode() == int(cli.OutOfTime); err != nil && !timedOut {
		said, _ := os.ReadFile(stderr.Name())
		check(fmt.Errorf("%s: %w\n%.1000s", line, err, said))
	}
	return sample{elapsed, peakMegabytes(command.ProcessState)}
}

// printed runs a command and returns what it prints.
func printed(line string) string {
	runOnce(line)
	text, err := os.ReadFile(filepath.Join(scratch, outputFile))
	check(err)
	return string(text)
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
