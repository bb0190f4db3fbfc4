package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"parl/diag"
	"parl/internal/cli"
	"parl/internal/load"
	"parl/internal/run"
	"parl/vm"
)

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
	var s run.Settings
	var scale int64
	var strict bool
	loader, machine := loaderFlags(command), machineFlags(command)
	engineFlag(command, &s.Engine)
	flags := command.Flags()
	flags.BoolVar(&s.Headless, "headless", false, "open no window, and let delays take no time")
	countFlag(command, &s.Frames, "frames", "stop at the `N`th delay")
	outputFlag(command, &s.PNG, "png", "run headless and save the last picture as `FILE`")
	outputFlag(command, &s.GIF, "gif", "run headless and save the animation as `FILE`")
	countFlag(command, &scale, "scale", "draw each cell `N` pixels wide")
	flags.BoolVar(&s.Layout.Grid, "grid", false, "draw lines between cells")
	countFlag(command, &s.Speed, "speed", "run `N` instructions a second, to watch a drawing appear")
	flags.BoolVar(&s.Watch, "watch", false, "run again whenever the file is saved")
	countFlag(command, &s.MaxSteps, "max-steps", "stop after `N` instructions")
	timeout := timeLimitFlag(command, 0, "stop after a `TIME`, such as 2s")
	flags.BoolVar(&strict, "strict", false, "make warnings faults")
	traceFlag(command, &s)
	flags.BoolVar(&s.Stats, "stats", false, "report the engine used and the time taken")

	command.RunE = func(_ *cobra.Command, args []string) error {
		s.Path, s.Load, s.Machine, s.Seeded = args[0], loader.options(), *machine, flags.Changed("seed")
		s.Timeout, s.Layout.Scale = *timeout, int(scale)
		if strict {
			s.Machine.Strict = vm.AnySloppiness
		}
		return run.File(s)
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

func engineFlag(command *cobra.Command, engine *string) {
	names := strings.Join(run.Engines, ", ")
	command.Flags().Func("engine", "run on engine `NAME`: "+names+" (default auto)", func(name string) error {
		if !slices.Contains(run.Engines, name) {
			return fmt.Errorf("choose from %s", names)
		}
		*engine = name
		return nil
	})
	completions := cobra.FixedCompletions(run.Engines, cobra.ShellCompDirectiveNoFileComp)
	_ = command.RegisterFlagCompletionFunc("engine", completions)
}
