package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"parl/classroom/class"
	"parl/classroom/grade"
	"parl/classroom/launch"
	"parl/diag"
	"parl/internal/cli"
	"parl/internal/files"
)

const (
	// commandFile holds the command of a student for whom the class's will not do.
	commandFile      = "parlvm.txt"
	commandFileLimit = 1 << 20
)

// classFlags holds the flags of parlvm grade that are about a class.
type classFlags struct {
	class, report string
	scheme        class.Scheme
}

func (f *classFlags) addClassFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.class, "class", "", "mark the compiler in each folder of `DIR`")
	flags.StringVar(&f.report, "report", "", "write the class's marks and pages to folder `DIR`")
	flags.StringArrayVar(&f.scheme.Drop, "drop", nil, "give no marks for the case or group `NAME`; may be repeated")
	flags.StringArrayVar(&f.scheme.Count, "count", nil, "give marks for the ruling `NAME`; may be repeated")
	f.scheme.Weights = class.CourseWeights
	flags.Func("weights", "the `MARKS` for the five tasks (default 20,30,15,25,10)", f.setWeights)
}

func (f *classFlags) setWeights(text string) (err error) {
	const most = 1e6
	wrong := errors.New("expected five numbers, none negative, such as 20,30,15,25,10")
	numbers := strings.Fields(strings.ReplaceAll(text, ",", " "))
	if len(numbers) != len(f.scheme.Weights) {
		return wrong
	}
	for i, number := range numbers {
		weight, err := strconv.ParseFloat(number, 64)
		if inRange := 0 <= weight && weight <= most; err != nil || !inRange {
			return wrong
		}
		f.scheme.Weights[i] = weight
	}
	return nil
}

func (g *grading) gradeClass(command *cobra.Command, args []string) error {
	if len(args) > 0 && command.ArgsLenAtDash() != 0 {
		return errors.New("expected the compilers' command after `--`")
	}
	// The rulings are run too, so that the marker can count one later.
	groups := g.groups
	if len(groups)+len(g.cases) == 0 {
		groups = []string{grade.AllGroups}
	}
	selected, err := g.verifiedCases(groups)
	if err != nil {
		return err
	}
	var caseNames []string
	for _, c := range selected {
		caseNames = append(caseNames, c.Name())
	}
	if err := g.scheme.Check(caseNames); err != nil {
		return err
	}
	names, archives, err := class.Students(g.class, class.Results(g.report))
	if err != nil {
		return err
	}
	for _, name := range archives {
		fmt.Fprintf(os.Stderr, "warning: %s is not marked; unpack it into a folder\n", diag.Printable(name))
	}

	ctx, stop := untilInterrupted(command)
	defer stop()
	fmt.Fprintf(os.Stderr, "grading %s on %s\n", diag.Count(len(names), "student"), diag.Count(len(selected), "case"))
	c := class.Class{
		Folder: g.class, Results: class.Results(g.report), Cases: selected, Timeout: *g.timeout,
		Jobs: int(min(g.jobs, int64(len(names)))), Progress: classProgress(),
		Launch: func(folder string) (class.Launch, error) { return g.launchIn(folder, args) },
	}
	if err := c.Run(ctx, names); ctx.Err() != nil {
		fmt.Fprintln(os.Stderr, "\nstopped; the same command will carry on from here")
		return cli.Interrupted
	} else if err != nil {
		return err
	}
	return g.publish()
}

// classProgress writes a line for each student and, on a terminal, keeps a count beneath them.
func classProgress() func(class.Progress) {
	isTerminal, shown := cli.IsTerminal(os.Stderr), ""
	return func(p class.Progress) {
		status := fmt.Sprintf("%d%% of all cases done", 100*p.CasesDone/p.Cases)
		if s := p.Finished; s != nil {
			if isTerminal {
				fmt.Fprintf(os.Stderr, "\r%*s\r", len(shown), "")
			}
			line := fmt.Sprintf("[%d/%d] %s", p.StudentsDone, p.Students, s.Title())
			if s.Note() != "" {
				line += ": " + s.Note()
			}
			fmt.Fprintln(os.Stderr, line)
			shown = ""
		}
		if isTerminal && status != shown && p.StudentsDone < p.Students {
			fmt.Fprint(os.Stderr, "\r"+status)
			shown = status
		}
	}
}

// launchIn returns the compiler of one student: by their own command if they have one, and else by the class's.
func (g *grading) launchIn(folder string, words []string) (class.Launch, error) {
	own, frontEnd := *g.launcher, g.frontEnd
	path := filepath.Join(folder, commandFile)
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		text, err := files.Read(path, commandFileLimit)
		if err != nil {
			return class.Launch{}, err
		}
		flags := pflag.NewFlagSet(commandFile, pflag.ContinueOnError)
		flags.SetOutput(io.Discard)
		flags.SetInterspersed(false)
		own.addPlaceFlags(flags) // This clears those of the class.
		flags.BoolVar(&frontEnd, "front-end", frontEnd, "")
		if err := flags.Parse(launch.SplitWords(text.Text)); err != nil {
			return class.Launch{}, fmt.Errorf("%s: %w", commandFile, err)
		}
		if flags.NArg() > 0 {
			words = flags.Args()
		} else {
			own.dir = cmp.Or(own.dir, g.dir)
			own.inFile, own.outFile = cmp.Or(own.inFile, g.inFile), cmp.Or(own.outFile, g.outFile)
		}
	}
	if len(words) == 0 {
		return class.Launch{}, errors.New("there is no command for this compiler; put one in " + commandFile)
	}
	// The student's page shows the command as they would run it, from their own folder.
	asShown, compiler := own.command(words), own.command(words)
	compiler.Dir = filepath.Join(folder, own.dir)
	return class.Launch{
		Compiler: compiler, Close: compiler.Close, FrontEnd: frontEnd, Reproduce: g.reproduction("parlvm", asShown),
		Terms: cli.Version + " " + launch.CommandLine(asShown.Arguments()),
	}, compiler.Check()
}

func (g *grading) rescore(command *cobra.Command, args []string) error {
	flag := firstChanged(command, "suite", "group", "case", "front-end", "timeout", "dir", "in-file", "out-file")
	if len(args) > 0 || flag != "" {
		return errors.New("without --class nothing is run, and only --weights, --drop and --count apply")
	}
	return g.publish()
}

func (g *grading) publish() error {
	students, err := class.Results(g.report).Load()
	if err != nil {
		return err
	}
	var caseNames []string
	for _, outcome := range students[0].Cases {
		caseNames = append(caseNames, outcome.Name)
	}
	if err := g.scheme.Check(caseNames); err != nil {
		return err
	}
	csv, index, err := g.scheme.Publish(students, keepIn(g.report))
	if err != nil {
		return err
	}
	return finishWith(g.scheme.Text(students)+"\nwrote "+diag.Printable(csv+" and "+index)+"\n", cli.Success)
}
