package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"parl/compiler"
)

// CompileFlags gives a command the flags that say how to compile.
func CompileFlags(command *cobra.Command) *compiler.Options {
	options := &compiler.Options{}
	DialectFlag(command, options)
	flags := command.Flags()
	flags.BoolVarP(&options.Optimise, "optimise", "O", false, "compile to code that executes fewer instructions")
	WarningsFlag(command, options)
	return options
}

// WarningsFlag gives a command --no-warnings alone.
func WarningsFlag(command *cobra.Command, options *compiler.Options) {
	command.Flags().BoolVar(&options.NoWarnings, "no-warnings", false, "say nothing of source that is legal but suspect")
}

// DialectFlag gives a command --dialect alone.
func DialectFlag(command *cobra.Command, options *compiler.Options) {
	var names []string
	var completions []cobra.Completion
	for _, dialect := range compiler.Dialects {
		names, completions = append(names, dialect.Name), append(completions, cobra.CompletionWithDesc(dialect.Name, dialect.Summary))
	}
	command.Flags().Func("dialect", "read source in dialect `NAME`: "+strings.Join(names, ", "), func(name string) (err error) {
		options.Dialect, err = compiler.DialectNamed(name)
		return err
	})
	_ = command.RegisterFlagCompletionFunc("dialect", cobra.FixedCompletions(completions, cobra.ShellCompDirectiveNoFileComp))
}
