// Command parlc compiles PArL to PArIR, and shows each stage on the way.
package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"parl/compiler"
	"parl/diag"
	"parl/internal/cli"
	"parl/internal/files"
	"parl/views/automaton"
)

func main() { os.Exit(cli.Execute(newCommand())) }

// settings holds what the flags ask for.
type settings struct {
	options     *compiler.Options
	output      string
	diagnostics choice
	bare        bool
	types       bool
	topDown     bool
	function    string
	lines       lineRange
	family      choice
	rewrite     bool

	warnings diag.List // those that the view has found
}

func newCommand() *cobra.Command {
	var s settings
	command := &cobra.Command{
		Use:   "parlc FILE",
		Short: "Compile PArL to PArIR",
		Long: "parlc compiles a PArL program to a PArIR listing, or shows one stage of the way there.\n" +
			"FILE may be - for standard input.",
		Example: `  parlc prog.parl -o out.parir                   compile; then run it with parlvm out.parir
  parlc prog.parl --check                        only look for errors
  parlc prog.parl --ast --function f -o f.pdf    draw the tree of one function
  parlc prog.parl --listing                      show each line with its instructions
  parlc prog.parl --tokens -o tokens.tex         make a table for LaTeX
  parlc --dfa -o lexer.pdf                       draw the lexer's automaton
  parlc --fmt -w *.parl                          tidy files in place`,
		Args: cobra.ArbitraryArgs,
		RunE: s.run,
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
			return []cobra.Completion{"parl"}, cobra.ShellCompDirectiveFilterFileExt
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVarP(&s.output, "output", "o", "", "write to `FILE`, in the format that its name stands for")
	flags.BoolVar(&s.bare, "bare", false,
		"leave out the listing's comments, and with them the index and overflow checks")
	s.options = cli.CompileFlags(command)
	s.diagnostics = choice{value: "text", allowed: []string{"text", "json"}, placeholder: "FORMAT"}
	s.diagnostics.register(command, "diagnostics", "how to write errors and warnings")
	for _, view := range viewTable {
		view.register(command)
	}
	flags.StringVar(&s.function, "function", "", "with a view of a program: keep only the function `NAME`")
	flags.Func("lines", "with --ast: keep only a `RANGE` of lines, such as 10-30", s.lines.set)
	flags.BoolVar(&s.types, "types", false, "with --ast: add the checked types")
	flags.BoolVar(&s.topDown, "top-down", false, "with --ast: draw each node above its children, as textbooks do")
	s.family.placeholder = "NAME"
	for _, family := range automaton.Families {
		s.family.allowed = append(s.family.allowed, string(family))
	}
	s.family.register(command, "family", "with --dfa: keep one family of tokens")
	flags.BoolVarP(&s.rewrite, "write", "w", false, "with --fmt: rewrite the files in place")
	command.AddCommand(newLSPCommand())
	return command
}

func (s *settings) run(command *cobra.Command, args []string) error {
	view, format, err := chooseView(command)
	if err != nil {
		return err
	}
	if s.rewrite {
		return s.report(s.formatFiles(args, rewriteFile))
	}
	if view.flag == "fmt" && isGiven(command, "check") {
		return s.report(s.formatFiles(args, nameFile))
	}
	if err := view.checkArguments(command, args); err != nil {
		return err
	}
	if format, err = view.chooseFormat(format, s.output); err != nil {
		return err
	}
	return s.report(s.show(view, format, args))
}

// show writes a view. Some have something to write even for a program with errors.
func (s *settings) show(view view, format string, args []string) (err error) {
	job := job{settings: s, format: format}
	if err := files.CheckOutput(s.output, cmp.Or(view.writes, files.Other), args...); err != nil {
		return err
	}
	if !view.noFile {
		if job.source, err = files.ReadSource(args[0]); err != nil {
			return err
		}
		prepareMemory(len(job.source.Text))
	}
	write, programErr := view.prepare(job)
	if write != nil {
		if err := files.Write(s.output, write); err != nil {
			return err
		}
	}
	return programErr
}

// report writes the warnings or, if JSON was asked for, the errors too.
func (s *settings) report(err error) error {
	errs, rejected := errors.AsType[diag.List](err)
	if s.diagnostics.value != "json" || err != nil && !rejected {
		fmt.Fprint(os.Stderr, s.warnings.Render(cli.StyleOf(os.Stderr)))
		return err
	}
	encoder := json.NewEncoder(os.Stderr)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(append(errs, s.warnings...).Reports()); err != nil {
		return fmt.Errorf("cannot write the diagnostics: %w", err)
	}
	if rejected {
		return cli.Rejected
	}
	return nil
}
