package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/inconshreveable/mousetrap"
	"github.com/spf13/cobra"
	"golang.org/x/sys/windows"
)

const escapesMode = windows.ENABLE_PROCESSED_OUTPUT | windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING

// arguments expands wildcards, which the shells of Windows leave to each command.
// The words after -- stay as they are, because they may be another command's.
func arguments() []string {
	expanded := []string{}
	for i, word := range os.Args[1:] {
		if word == "--" {
			return append(expanded, os.Args[1+i:]...)
		}
		expanded = append(expanded, expand(word)...)
	}
	return expanded
}

// expand returns the files that a pattern matches, or else the word itself, as a Unix shell does.
func expand(word string) []string {
	if !strings.ContainsAny(word, "*?") || strings.HasPrefix(word, "-") {
		return []string{word}
	}
	// Glob minds letter case and gives [ a meaning, and Windows does neither.
	folder, pattern := filepath.Split(strings.ReplaceAll(word, "[", "[[]"))
	paths, _ := filepath.Glob(folder + "*") // with every [ escaped, no pattern is malformed
	paths = slices.DeleteFunc(paths, func(path string) bool {
		name := strings.ToLower(filepath.Base(path))
		matches, _ := filepath.Match(strings.ToLower(pattern), name)
		return !matches || strings.HasPrefix(name, ".") && !strings.HasPrefix(pattern, ".")
	})
	if len(paths) == 0 {
		return []string{word}
	}
	return paths
}

// prepareConsole turns on ANSI escapes, and returns the function that leaves the console as it was.
func prepareConsole() (restore func()) {
	dropped := len(os.Args) > 1 && mousetrap.StartedByExplorer()
	if dropped {
		cobra.MousetrapHelpText = "" // cobra would refuse to run a file that was dropped on the command
		openConsole()
	}
	// Both streams are usually the one console, so both modes are read before either is changed.
	modes := map[windows.Handle]uint32{}
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if mode, isConsole := consoleMode(stream); isConsole {
			modes[windows.Handle(stream.Fd())] = mode
		}
	}
	for console, mode := range modes {
		// A console that is too old refuses, and escapesAreOn then says so.
		_ = windows.SetConsoleMode(console, mode|escapesMode)
	}
	return func() {
		if dropped {
			waitForReader()
		}
		// In `parlc a.parl | parlvm -` the other command still needs the escapes.
		if IsTerminal(os.Stdout) {
			for console, mode := range modes {
				_ = windows.SetConsoleMode(console, mode)
			}
		}
	}
}

func escapesAreOn(file *os.File) bool {
	mode, _ := consoleMode(file)
	return mode&escapesMode == escapesMode
}

func consoleMode(file *os.File) (mode uint32, isConsole bool) {
	err := windows.GetConsoleMode(windows.Handle(file.Fd()), &mode)
	return mode, err == nil
}

// openConsole gives prints and errors somewhere to go. The window's library closes
// the console that Explorer opened, before main starts.
func openConsole() {
	if opened, _, _ := windows.NewLazySystemDLL("kernel32.dll").NewProc("AllocConsole").Call(); opened == 0 {
		return // there is one still
	}
	if input, err := os.OpenFile("CONIN$", os.O_RDWR, 0); err == nil {
		os.Stdin = input
	}
	if output, err := os.OpenFile("CONOUT$", os.O_RDWR, 0); err == nil {
		os.Stdout, os.Stderr = output, output
	}
}

// waitForReader keeps a console that has text in it from vanishing with the process.
func waitForReader() {
	var screen windows.ConsoleScreenBufferInfo
	err := windows.GetConsoleScreenBufferInfo(windows.Handle(os.Stdout.Fd()), &screen)
	if err == nil && screen.CursorPosition != (windows.Coord{}) {
		fmt.Print("\nPress Enter to close.")
		_, _ = fmt.Scanln()
	}
}
