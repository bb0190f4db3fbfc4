package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"parl/classroom/debugger"
	"parl/diag"
	"parl/internal/cli"
	"parl/internal/files"
	"parl/parir"
	"parl/views/drawing/render"
	"parl/views/slides"
	"parl/vm"
)

const defaultPages, mostPages = 100, 1000

func newSlidesCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "slides FILE -o run.pdf",
		Short: "Draw a run as slides, with a page for each step",
		Long: "Draw a stretch of a run as a PDF, with a page for each step.\n" +
			"A PLACE is a line, a function or an *address, as for the debugger's `break`.",
		Example: "  parlvm slides out.parir -o run.pdf\n" +
			"  parlvm slides prog.parl --by line -o run.pdf\n" +
			"  parlvm slides prog.parl --from max --visit 2 --to return -o call.pdf",
		Args:              cli.OneFile,
		ValidArgsFunction: completePrograms,
	}
	var output string
	var stretch slides.Stretch
	var visit, pages int64 = 1, defaultPages
	flags := command.Flags()
	flags.StringVarP(&output, "output", "o", "", "write the PDF to `FILE`")
	flags.Func("by", "step by `UNIT`: instruction or line (default instruction)", func(unit string) (err error) {
		stretch.Unit, err = unitNamed(unit)
		return err
	})
	flags.StringVar(&stretch.From, "from", "", "start when the run comes to `PLACE`")
	countFlag(command, &visit, "visit", "with --from: start when it comes there for the `N`th time")
	flags.StringVar(&stretch.To, "to", "", "stop when it comes to `PLACE`, or with `return` when that call ends")
	countFlag(command, &pages, "pages", fmt.Sprintf("stop after `N` pages (default %d)", defaultPages))
	timeout := timeLimitFlag(command, 10*time.Second, "give up if the way to a page takes this `TIME`")
	loader, options := loaderFlags(command), machineFlags(command)

	command.RunE = func(_ *cobra.Command, args []string) error {
		switch {
		case !strings.EqualFold(filepath.Ext(output), ".pdf"):
			return errors.New("the slides need the name of a PDF: add -o run.pdf")
		case pages > mostPages:
			return fmt.Errorf("the limit on --pages is %s", diag.Thousands(mostPages))
		case flags.Changed("visit") && stretch.From == "":
			return errors.New("--visit needs --from")
		}
		if err := files.CheckOutput(output, files.Other, args[0]); err != nil {
			return err
		}
		program, err := loader.File(args[0])
		if err != nil {
			return err
		}
		stretch.Visit, stretch.Pages, stretch.Timeout = int(visit), int(pages), *timeout
		return writeSlides(output, "A run of "+filepath.Base(args[0]), program, *options, stretch)
	}
	return command
}

func unitNamed(name string) (debugger.Unit, error) {
	switch name {
	case "instruction":
		return debugger.Instruction, nil
	case "line":
		return debugger.Line, nil
	}
	return 0, errors.New("choose from instruction, line")
}

func writeSlides(path, title string, program *parir.Program, options vm.Options, stretch slides.Stretch) error {
	document := render.NewPDF(title, slides.Width, slides.Height)
	result, err := slides.Draw(document, program, options, stretch)
	if err != nil {
		return err
	}
	if err := files.Write(path, document.Write); err != nil {
		return err
	}
	if result.CutShort && stretch.Pages == defaultPages {
		fmt.Fprintf(os.Stderr, "parlvm: stopped after %s: choose a stretch with --from and --to, or raise --pages\n",
			diag.Count(result.Pages, "page"))
	}
	if result.Fault != nil {
		fmt.Fprint(os.Stderr, result.Fault.Render(cli.StyleOf(os.Stderr)))
		return cli.Fault
	}
	return nil
}
