package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"syscall"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"parl/classroom/grade"
	"parl/diag"
	"parl/internal/cli"
)

// grading holds the flags of parlvm grade.
type grading struct {
	suite, keep, export string
	groups, cases       []string
	jobs                int64
	timeout             *time.Duration
	json, list          bool
}

func newGradeCommand() *cobra.Command {
	g := &grading{jobs: int64(runtime.GOMAXPROCS(0))}
	command := &cobra.Command{
		Use:   "grade [flags] -- COMMAND {in} {out}",
		Short: "Run any compiler over a test suite, and score it by topic",
		Long: `Run any compiler over a test suite, and score it by topic.

The command runs once for each program, from this folder and with no shell.
{in} becomes the program's file, and {out} the file for the listing. Without
{in} the program is on standard input, and without {out} standard output is the
listing. A compiler rejects a program by a non-zero exit code, or by writing no
listing.

The exit code is 0 if every case passes, and 1 if any fails.`,
		Example: `  parlvm grade -- python3 main.py {in} {out}
  parlvm grade --group arrays,rulings -- java -jar parl.jar {in}
  parlvm grade --suite exam --json -- ./compiler {in} -o {out}`,
		DisableFlagsInUseLine: true,
		RunE:                  g.run,
	}
	flags := command.Flags()
	flags.StringVar(&g.suite, "suite", "", "use the cases in folder `DIR`, and not the built-in ones")
	flags.StringSliceVar(&g.groups, "group", nil, "grade only these `TOPICS`; `rulings` runs only when named, or with `all`")
	flags.StringArrayVar(&g.cases, "case", nil, "grade only the case of this `NAME`; may be repeated")
	flags.StringVar(&g.keep, "keep", "", "save each program and its listing in folder `DIR`")
	flags.BoolVar(&g.json, "json", false, "write the report as JSON")
	flags.BoolVar(&g.list, "list", false, "list the cases, and grade nothing")
	flags.StringVar(&g.export, "export", "", "copy the built-in suite to folder `DIR`, and grade nothing")
	countFlag(command, &g.jobs, "jobs", "run `N` cases at once; 1 for a compiler that writes fixed files (default: one for each processor)")
	g.timeout = timeLimitFlag(command, 10*time.Second, "the `TIME` allowed for each run of the compiler, and of its listing")
	for _, other := range []string{"suite", "group", "case", "list"} {
		command.MarkFlagsMutuallyExclusive("export", other)
	}
	command.MarkFlagsMutuallyExclusive("list", "json")
	for _, folder := range []string{"suite", "keep", "export"} {
		_ = command.MarkFlagDirname(folder)
	}
	_ = command.RegisterFlagCompletionFunc("group", g.completeGroups)
	return command
}

func (g *grading) completeGroups(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	suite, err := grade.Load(g.suite)
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	return append(suite.Groups(), grade.AllGroups), cobra.ShellCompDirectiveNoFileComp
}

func (g *grading) run(command *cobra.Command, args []string) error {
	// An unset variable in a marker's script must not bring in the built-in suite.
	if command.Flags().Changed("suite") && g.suite == "" {
		return errors.New("--suite needs the name of a folder")
	}
	if g.export != "" {
		if err := os.CopyFS(g.export, grade.Files()); err != nil {
			return fmt.Errorf("cannot export the suite: %w", err)
		}
		return nil
	}
	suite, err := grade.Load(g.suite)
	if err != nil {
		return err
	}
	selected, err := suite.Select(g.groups, g.cases)
	if err != nil {
		return err
	}
	if g.list {
		return finishWith(listCases(selected), cli.Success)
	}
	if len(args) == 0 || command.ArgsLenAtDash() > 0 {
		return errors.New("expected the compiler's command after `--`, as in: parlvm grade -- python3 main.py {in} {out}")
	}
	grader := grade.Grader{
		Suite: suite, Command: grade.Command{Words: args, Timeout: *g.timeout}, Jobs: int(min(g.jobs, int64(len(selected)))),
		Keep: g.keep, Style: cli.StyleOf(os.Stdout) && !diag.Style(g.json), Rerun: g.rerun(command),
	}
	if err := grader.Check(); err != nil {
		return err
	}
	if suite.Listings > 0 {
		fmt.Fprintf(os.Stderr, "passing over %s: only .parl files can test a compiler\n", diag.Count(suite.Listings, "listing"))
	}
	report, err := gradeWithProgress(command, &grader, selected)
	if err != nil {
		return err
	}
	return g.show(report)
}

// rerun returns the start of a command that grades on the same terms as this one.
func (g *grading) rerun(command *cobra.Command) []string {
	words := []string{os.Args[0], command.Name()}
	if g.suite != "" {
		words = append(words, "--suite", g.suite)
	}
	if command.Flags().Changed("timeout") {
		words = append(words, "--timeout", g.timeout.String())
	}
	return words
}

func gradeWithProgress(command *cobra.Command, grader *grade.Grader, selected []*grade.Case) (*grade.Report, error) {
	// The compilers are in process groups of their own, so no signal reaches them but through us.
	ctx, stop := signal.NotifyContext(command.Context(), append(cli.Interrupts(), syscall.SIGQUIT)...)
	defer stop()

	fmt.Fprintf(os.Stderr, "grading %s", diag.Count(len(selected), "case"))
	if cli.IsTerminal(os.Stderr) {
		var score grade.Score
		grader.Progress = func(outcome grade.Outcome) {
			score.Add(outcome)
			fmt.Fprintf(os.Stderr, "\rgrading %s: %d done, %d failed", diag.Count(len(selected), "case"), score.Total, score.Total-score.Passed)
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
	for _, outcome := range report.Cases {
		if outcome.Warning != "" {
			fmt.Fprintf(os.Stderr, "warning: %s: %s\n", diag.Printable(outcome.Name), outcome.Warning)
		}
	}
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

func listCases(selected []*grade.Case) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, c := range selected {
		fmt.Fprintln(table, strings.TrimSpace(diag.Printable(c.Name()+"\t"+c.About)))
	}
	_ = table.Flush() // a strings.Builder cannot fail
	return text.String()
}
