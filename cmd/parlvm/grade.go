package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"parl/classroom/grade"
	"parl/classroom/keep"
	"parl/classroom/launch"
	"parl/diag"
	"parl/internal/cli"
)

// defaultKeep is where the command that reproduces a failure leaves its files.
const defaultKeep = "kept"

// grading holds the flags of parlvm grade.
type grading struct {
	*launcher
	classFlags
	suite, keep, export  string
	groups, cases        []string
	jobs                 int64
	frontEnd, json, list bool
}

func newGradeCommand() *cobra.Command {
	g := &grading{jobs: int64(runtime.GOMAXPROCS(0))}
	command := &cobra.Command{
		Use:   "grade [flags] -- COMMAND :in :out",
		Short: "Score any compiler on a test suite, or mark a whole class",
		Long: "Score any compiler on a test suite, or mark a whole class.\n\n" + launchHelp + `

With --class, the command runs in each student's folder. A student who needs
another has it in a file ` + commandFile + `. With --report alone, saved results are
scored again and nothing is run.

The exit code is 0 if every case passes or a class is marked, and 1 if a case fails.`,
		Example: `  parlvm grade -- python3 main.py :in :out
  parlvm grade --front-end -- java -jar parl.jar :in
  parlvm grade --in-file test.txt --out-file code.txt -- ./compiler
  parlvm grade --class students --report marks -- python3 main.py :in
  parlvm grade --report marks --drop tokens/small_float`,
		DisableFlagsInUseLine: true,
		RunE:                  g.run,
	}
	g.launcher = launchFlags(command)
	g.addClassFlags(command)
	flags := command.Flags()
	flags.StringVar(&g.suite, "suite", "", "use the cases in folder `DIR`, and not the built-in ones")
	flags.StringSliceVar(&g.groups, "group", nil, "grade only these `TOPICS`; `all` includes `rulings`")
	flags.StringArrayVar(&g.cases, "case", nil, "grade only the case of this `NAME`; may be repeated")
	flags.BoolVar(&g.frontEnd, "front-end", false, "judge only accepting and rejecting, and need no listing")
	flags.StringVar(&g.keep, "keep", "", "save each program and its listing in folder `DIR`")
	flags.BoolVar(&g.json, "json", false, "write the report as JSON")
	flags.BoolVar(&g.list, "list", false, "list the cases, and grade nothing")
	flags.StringVar(&g.export, "export", "", "copy the built-in suite to folder `DIR`, and grade nothing")
	countFlag(command, &g.jobs, "jobs", "run `N` compilers at once (default: one for each processor)")
	for flag, others := range map[string][]string{
		"export": {"suite", "group", "case", "list"}, "list": {"json"}, "report": {"keep", "json", "list", "export"},
	} {
		for _, other := range others {
			command.MarkFlagsMutuallyExclusive(flag, other)
		}
	}
	for _, folder := range folderFlags {
		_ = command.MarkFlagDirname(folder)
	}
	_ = command.RegisterFlagCompletionFunc("group", g.completeGroups)
	return command
}

var folderFlags = []string{"suite", "keep", "export", "class", "report"}

func (g *grading) completeGroups(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	suite, err := grade.Load(g.suite, "")
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	return append(suite.Groups(), grade.AllGroups), cobra.ShellCompDirectiveNoFileComp
}

func (g *grading) run(command *cobra.Command, args []string) error {
	// An unset variable in a marker's script must not, for instance, bring in the built-in suite.
	for _, name := range folderFlags {
		if flag := command.Flags().Lookup(name); flag.Changed && flag.Value.String() == "" {
			return fmt.Errorf("--%s needs the name of a folder", name)
		}
	}
	switch flag := firstChanged(command, "class", "weights", "drop", "count"); {
	case g.report == "" && flag != "":
		return fmt.Errorf("--%s needs --report, with the folder for the class's marks", flag)
	case g.class != "":
		return g.gradeClass(command, args)
	case g.report != "":
		return g.rescore(command, args)
	case g.export != "":
		if err := os.CopyFS(g.export, grade.Files()); err != nil {
			return fmt.Errorf("cannot export the suite: %w", err)
		}
		return nil
	case g.list:
		return g.listCases()
	}
	return g.gradeOne(command, args)
}

// firstChanged returns the first of the flags that the user gave, or "".
func firstChanged(command *cobra.Command, names ...string) string {
	if i := slices.IndexFunc(names, command.Flags().Changed); i >= 0 {
		return names[i]
	}
	return ""
}

func (g *grading) listCases() error {
	suite, err := grade.Load(g.suite, "")
	if err != nil {
		return err
	}
	selected, err := suite.Select(g.groups, g.cases)
	if err != nil {
		return err
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, c := range selected {
		fmt.Fprintln(table, strings.TrimSpace(diag.Printable(c.Name()+"\t"+c.About)))
	}
	_ = table.Flush() // A strings.Builder cannot fail.
	return finishWith(text.String(), cli.Success)
}

// verifiedCases returns the chosen cases, once it has shown where parlc disagrees with them.
func (g *grading) verifiedCases(groups []string) ([]*grade.Case, error) {
	suite, err := grade.Load(g.suite, g.keep)
	if err != nil {
		return nil, err
	}
	selected, err := suite.Select(groups, g.cases)
	if err != nil {
		return nil, err
	}
	if suite.Listings > 0 {
		passedOver := diag.Count(suite.Listings, "listing")
		fmt.Fprintf(os.Stderr, "passing over %s: only .parl files can test a compiler\n", passedOver)
	}
	warnings, err := grade.Verify(selected)
	for _, warning := range warnings {
		fmt.Fprintln(os.Stderr, "warning:", diag.Printable(warning))
	}
	return selected, err
}

func (g *grading) gradeOne(command *cobra.Command, args []string) error {
	compiler, err := g.compiler(command, args)
	if err != nil {
		return err
	}
	defer compiler.Close()
	if g.isSuite(g.keep) {
		return fmt.Errorf("cannot keep files in %s: it is the suite's own folder", g.keep)
	}
	selected, err := g.verifiedCases(g.groups)
	if err != nil {
		return err
	}
	grader := grade.Grader{
		Compiler: compiler, FrontEnd: g.frontEnd, Jobs: int(min(g.jobs, int64(len(selected)))), Timeout: *g.timeout,
		Style: cli.StyleOf(os.Stdout) && !diag.Style(g.json), Reproduce: g.reproduction(ownName(), compiler),
	}
	if g.keep != "" {
		grader.Keep = keepIn(g.keep)
	}
	report, err := gradeWithProgress(command, grader, selected)
	if err != nil {
		return err
	}
	return g.show(report)
}

func (g *grading) isSuite(folder string) bool {
	info, err := os.Stat(folder)
	suite, suiteErr := os.Stat(g.suite)
	return err == nil && suiteErr == nil && os.SameFile(info, suite)
}

// keepIn opens a folder whose files are saved with a warning wherever the user has edited one.
func keepIn(path string) *keep.Folder {
	folder := keep.Open(path)
	folder.Edited = func(path, instead string) {
		fmt.Fprintln(os.Stderr, diag.Printable("warning: "+path+" has been edited, so the new one is "+instead))
	}
	return folder
}

// reproduction returns the maker of the command that grades one case on the same terms, and keeps its files.
func (g *grading) reproduction(program string, compiler *launch.Command) func(*grade.Case, bool) string {
	start, kept := []string{program, "grade"}, cmp.Or(g.keep, defaultKeep)
	if g.suite != "" {
		start = append(start, "--suite", g.suite)
	}
	if *g.timeout != defaultCompilerTimeout {
		start = append(start, "--timeout", g.timeout.String())
	}
	if g.isSuite(kept) {
		kept += "-listings"
	}
	return func(c *grade.Case, frontEnd bool) string {
		choice := []string{"--case", c.Name(), "--keep", kept}
		if frontEnd {
			choice = append(choice, "--front-end")
		}
		return launch.CommandLine(slices.Concat(start, choice, compiler.Arguments()))
	}
}

func gradeWithProgress(command *cobra.Command, grader grade.Grader, selected []*grade.Case) (*grade.Report, error) {
	ctx, stop := untilInterrupted(command)
	defer stop()

	heading := "grading " + diag.Count(len(selected), "case")
	fmt.Fprint(os.Stderr, heading)
	if cli.IsTerminal(os.Stderr) {
		var score grade.Score
		grader.Progress = func(outcome grade.Outcome) {
			score.Add(outcome.Passed)
			fmt.Fprintf(os.Stderr, "\r%s: %d done, %d failed", heading, score.Total, score.Total-score.Passed)
		}
		defer fmt.Fprintln(os.Stderr)
	} else {
		fmt.Fprintln(os.Stderr)
	}
	report, err := grader.Run(ctx, selected)
	if ctx.Err() != nil {
		return nil, cli.Interrupted
	}
	return report, err
}

func (g *grading) show(report *grade.Report) error {
	exit := cli.Success
	if report.Passed < report.Total {
		exit = cli.Rejected
	}
	if !g.json {
		return finishWith(report.Text(), exit)
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(report); err != nil {
		return err
	}
	return finishWith(text.String(), exit)
}
