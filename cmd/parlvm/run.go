package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"parl/diag"
	"parl/display/picture"
	"parl/internal/cli"
	"parl/internal/files"
	"parl/internal/load"
	"parl/vm"
)

// runSettings holds the flags of a run.
type runSettings struct {
	path    string
	loader  *loader
	engines *engineChoice
	machine *vm.Options

	headless, watch, strict, stats, grid bool
	frames, maxSteps, speed, scale       int64
	png, gif, trace                      string
	timeout                              time.Duration
}

func newRunCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "parlvm FILE",
		Short: "Run a PArIR listing or a PArL program",
		Long: "parlvm runs a PArIR listing, or a PArL program, and shows what it draws in a window.\n" +
			"Press ? there for the keys. With no screen, it draws in the terminal. FILE may be - for standard input.",
		Example: `  parlvm out.parir                            run a listing
  parlvm prog.parl --watch                    run a program again whenever it is saved
  parlvm prog.parl --size 64x48 --png a.png   save its last picture
  parlvm prog.parl --frames 100 --gif a.gif   record its first 100 frames
  parlvm out.parir --headless --timeout 2s    run a listing that may never end`,
		Args:              oneFileOrSubcommand,
		ValidArgsFunction: completePrograms,
	}
	s := &runSettings{loader: loaderFlags(command), engines: engineFlags(command), machine: machineFlags(command)}
	flags := command.Flags()
	flags.BoolVar(&s.headless, "headless", false, "open no window, and let delays take no time")
	countFlag(command, &s.frames, "frames", "stop at the `N`th delay")
	outputFlag(command, &s.png, "png", "run headless and save the last picture as `FILE`")
	outputFlag(command, &s.gif, "gif", "run headless and save the animation as `FILE`")
	countFlag(command, &s.scale, "scale", "draw each cell `N` pixels wide")
	flags.BoolVar(&s.grid, "grid", false, "draw lines between cells")
	countFlag(command, &s.speed, "speed", "run `N` instructions a second, to watch a drawing appear")
	flags.BoolVar(&s.watch, "watch", false, "run again whenever the file is saved")
	countFlag(command, &s.maxSteps, "max-steps", "stop after `N` instructions")
	timeout := timeLimitFlag(command, 0, "stop after a `TIME`, such as 2s")
	flags.BoolVar(&s.strict, "strict", false, "make warnings faults")
	flags.Func("trace", "show each instruction and the operand stack after it, in a `STYLE`: text or json", func(style string) error {
		s.trace = style
		if style != "text" && style != "json" {
			return errors.New("expected text or json")
		}
		return nil
	})
	flags.Lookup("trace").NoOptDefVal = "text"
	flags.BoolVar(&s.stats, "stats", false, "report the engine used and the time taken")

	command.RunE = func(command *cobra.Command, args []string) error {
		s.path, s.timeout = args[0], *timeout
		if err := s.check(); err != nil {
			return err
		}
		return runSession(s, command.Flags().Changed("seed"))
	}
	return command
}

// oneFileOrSubcommand explains "parlvm chek FILE", which would otherwise count as two files.
func oneFileOrSubcommand(command *cobra.Command, args []string) error {
	if len(args) > 1 && filepath.Ext(args[0]) == "" {
		var names []string
		for _, subcommand := range command.Commands() {
			names = append(names, subcommand.Name())
		}
		if closest, found := diag.Closest(args[0], slices.Values(names)); found {
			return fmt.Errorf("unknown subcommand `%s`: did you mean `%s`?", args[0], closest)
		}
	}
	return cli.OneFile(command, args)
}

// outputFlag adds a flag that names a picture to write.
func outputFlag(command *cobra.Command, path *string, name, usage string) {
	command.Flags().Func(name, usage, func(text string) error {
		*path = text
		if text == "" || load.KindOfName(text) != load.Other {
			return fmt.Errorf("expected a name for the picture, such as out.%s", name)
		}
		return nil
	})
}

// check finds what is wrong with the flags before anything runs.
func (s *runSettings) check() error {
	if s.watch && s.path == "-" {
		return errors.New("--watch needs a file, not standard input")
	}
	if s.png != "" && s.gif != "" && absolutePath(s.png) == absolutePath(s.gif) {
		return fmt.Errorf("--png and --gif cannot both write %s", s.png)
	}
	if err := files.CheckOutput(s.png, files.Other, s.path); err != nil {
		return err
	}
	return files.CheckOutput(s.gif, files.Other, s.path)
}

func absolutePath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

func (s *runSettings) layout() picture.Layout {
	return picture.Layout{Scale: int(s.scale), Grid: s.grid}
}

func (s *runSettings) records() bool { return s.png != "" || s.gif != "" }

// stepFlag names a flag that needs the instructions counted, if one was given.
func (s *runSettings) stepFlag() string {
	switch {
	case s.maxSteps > 0:
		return "--max-steps"
	case s.speed > 0:
		return "--speed"
	case s.trace != "":
		return "--trace"
	}
	return ""
}
