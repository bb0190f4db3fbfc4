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
	command.Flags().BoolVar(&options.NoWarnings, "no-warnings", false, "do not warn of legal but suspect code")
}

// DialectFlag gives a command --dialect alone.
func DialectFlag(command *cobra.Command, options *compiler.Options) {
	var names []string
	var completions []cobra.Completion
	for _, dialect := range compiler.Dialects {
		names = append(names, dialect.Name)
		completions = append(completions, cobra.CompletionWithDesc(dialect.Name, dialect.Summary))
	}
	usage := "read source in dialect `NAME`: " + strings.Join(names, ", ")
	command.Flags().Func("dialect", usage, func(name string) (err error) {
		options.Dialect, err = compiler.DialectNamed(name)
		return err
	})
	complete := cobra.FixedCompletions(completions, cobra.ShellCompDirectiveNoFileComp)
	_ = command.RegisterFlagCompletionFunc("dialect", complete)
}
