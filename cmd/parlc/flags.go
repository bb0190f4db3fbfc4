package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"parl/internal/cli"
)

// choice is the value of a flag that takes one of a few words.
type choice struct {
	value       string
	allowed     []string
	placeholder string // stands for the value in --help
}

func (c *choice) String() string { return c.value }

func (c *choice) Type() string { return c.placeholder }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return fmt.Errorf("choose from %s", strings.Join(c.allowed, ", "))
	}
	c.value = value
	return nil
}

func (c *choice) register(command *cobra.Command, name, usage string) {
	command.Flags().Var(c, name, usage+": "+strings.Join(c.allowed, ", "))
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(c.allowed, cobra.ShellCompDirectiveNoFileComp))
}

func (v view) register(command *cobra.Command) {
	if v.formats == nil {
		command.Flags().Bool(v.flag, false, v.usage)
		return
	}
	(&choice{allowed: v.formats}).register(command, v.flag, v.usage)
	command.Flags().Lookup(v.flag).NoOptDefVal = v.formats[0]
}

// chooseView finds the one view that the flags ask for, and refuses flags that it would ignore.
func chooseView(command *cobra.Command) (chosen view, format string, err error) {
	given := func(name string) bool {
		flag := command.Flags().Lookup(name)
		return flag.Changed && (flag.Value.Type() != "bool" || flag.Value.String() == "true")
	}
	chosen = compileView
	for _, view := range viewTable {
		if !given(view.flag) {
			continue
		}
		if chosen.flag != "" {
			return chosen, "", fmt.Errorf("--%s and --%s cannot be used together", chosen.flag, view.flag)
		}
		chosen, format = view, command.Flags().Lookup(view.flag).Value.String()
	}
	for _, view := range viewTable {
		for _, name := range view.modifiers {
			if given(name) && !slices.Contains(chosen.modifiers, name) {
				return chosen, "", fmt.Errorf("--%s needs --%s", name, view.flag)
			}
		}
	}
	if given("write") && given("output") {
		return chosen, "", fmt.Errorf("-w and -o cannot be used together")
	}
	return chosen, format, nil
}

func (v view) checkArguments(command *cobra.Command, args []string) error {
	files := 1
	if v.noFile {
		files = 0
	}
	if i := slices.IndexFunc(args, func(arg string) bool { return slices.Contains(v.formats, arg) }); i >= 0 && len(args) > files {
		return fmt.Errorf("the format follows an equals sign: --%s=%s", v.flag, args[i])
	}
	if !v.noFile {
		return cli.OneFile(command, args)
	}
	if len(args) > 0 {
		return fmt.Errorf("--%s takes no file", v.flag)
	}
	return nil
}
