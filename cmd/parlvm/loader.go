package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"parl/compiler"
	"parl/internal/cli"
	"parl/internal/files"
	"parl/internal/load"
	"parl/parir"
)

// loader loads programs as the flags ask.
type loader struct {
	format  *parir.Format
	compile *compiler.Options
}

// loaderFlags gives a command --format, --dialect and -O, and returns the loader that they set up.
func loaderFlags(command *cobra.Command) *loader {
	l := &loader{compile: cli.CompileFlags(command)}
	var names []string
	for _, format := range parir.Formats {
		names = append(names, format.Name)
	}
	usage := "read listings in format `NAME`: " + strings.Join(names, ", ")
	command.Flags().Func("format", usage, func(name string) (err error) {
		l.format, err = parir.FormatNamed(name)
		return err
	})
	_ = command.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
	return l
}

func (l *loader) options() load.Options { return load.Options{Format: l.format, Compile: *l.compile} }

// File loads the program at path, and shows its warnings on standard error.
func (l *loader) File(path string) (*parir.Program, error) {
	text, err := files.ReadProgram(path)
	if err != nil {
		return nil, err
	}
	program, err := l.options().Program(text)
	if err != nil {
		return nil, err
	}
	fmt.Fprint(os.Stderr, program.Warnings.Render(cli.StyleOf(os.Stderr)))
	return program, nil
}
