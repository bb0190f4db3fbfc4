package main

import (
	"errors"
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
	optional    bool   // the flag may stand alone, and its value is then anyFormat
}

// anyFormat leaves the format to the name of the output. It is also what --help shows after the flag.
const anyFormat = "FORMAT"

func (c *choice) String() string { return c.value }

func (c *choice) Type() string { return c.placeholder }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) && (value != anyFormat || !c.optional) {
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
	(&choice{allowed: v.formats, optional: true}).register(command, v.flag, v.usage)
	command.Flags().Lookup(v.flag).NoOptDefVal = anyFormat
}

// chooseView finds the one view that the flags ask for, and refuses flags that it would ignore.
func chooseView(command *cobra.Command) (chosen view, format string, err error) {
	given := func(name string) bool { return isGiven(command, name) }
	checksLayout := given("fmt") && given("check")
	chosen = compileView
	for _, view := range viewTable {
		if !given(view.flag) || checksLayout && view.flag == "check" {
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
				return chosen, "", fmt.Errorf("--%s needs %s", name, viewsWith(name))
			}
		}
	}
	if given("write") && given("output") {
		return chosen, "", errors.New("-w and -o cannot be used together")
	}
	if given("write") && given("function") {
		return chosen, "", errors.New("-w and --function cannot be used together")
	}
	if checksLayout && (given("write") || given("output") || given("function")) {
		return chosen, "", errors.New("--fmt --check takes whole files, and writes nothing")
	}
	return chosen, format, nil
}

func isGiven(command *cobra.Command, name string) bool {
	flag := command.Flags().Lookup(name)
	return flag.Changed && (flag.Value.Type() != "bool" || flag.Value.String() == "true")
}

// viewsWith names the views that a flag modifies.
func viewsWith(modifier string) string {
	var flags []string
	for _, view := range viewTable {
		if slices.Contains(view.modifiers, modifier) {
			flags = append(flags, "--"+view.flag)
		}
	}
	return strings.Join(flags, " or ")
}

func (v view) checkArguments(command *cobra.Command, args []string) error {
	files := 1
	if v.noFile {
		files = 0
	}
	isFormat := func(arg string) bool { return slices.Contains(v.formats, arg) }
	if i := slices.IndexFunc(args, isFormat); i >= 0 && len(args) > files {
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
