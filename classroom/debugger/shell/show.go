package shell

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"parl/classroom/debugger"
	"parl/diag"
	"parl/parir"
)

const (
	shortList = 8   // entries in each list of a stop
	longList  = 200 // entries in a list that was asked for
	listLines = 10

	marginWidth = 8 // holds a section's heading
)

var levelPattern = regexp.MustCompile(`^\d+: `)

// here returns the place of the selected call.
func (s *shell) here() debugger.Place { return s.debugger.Activation(s.debugger.Selected()).Place }

// locate writes a place as file:line, in the source if that is known.
func (s *shell) locate(place debugger.Place) string {
	switch {
	case place.SourceLine != 0:
		return fmt.Sprintf("%s:%d", diag.Printable(s.program.Source.Name), place.SourceLine)
	case place.ListingLine != 0:
		return fmt.Sprintf("%s:%d", diag.Printable(s.program.Text.Name), place.ListingLine)
	}
	return fmt.Sprintf("*%d", place.Address)
}

// sayf writes a line, in as many rows as it takes.
func (s *shell) sayf(format string, args ...any) {
	s.Wrap("", diag.Printable(fmt.Sprintf(format, args...)))
}

// report says why the program stopped, and shows where.
func (s *shell) report(stop debugger.Stop) {
	s.listed = 0
	if stop.Err != nil {
		s.sayf("The condition of %s cannot be evaluated here.", strings.ToLower(title(stop.Point)))
		s.Complain(stop.Err)
	}
	switch stop.Reason {
	case debugger.AtBreakpoint:
		s.sayf("Stopped at breakpoint %d: %s", stop.Point.Number, describe(stop.Point))
	case debugger.AtWatchpoint:
		s.sayf("%s: %s goes from %s to %s", title(stop.Point), stop.Change.Name, stop.Change.Old, stop.Change.New)
	case debugger.AtWarning, debugger.Faulted:
		programOutput{s}.Warn(stop.Fault)
	case debugger.AtStart:
		s.sayf("This is the start of the program.")
	case debugger.Interrupted:
		s.sayf("Paused.")
	case debugger.Halted:
		s.sayf("The program has ended. `back` and `reverse-continue` go back into it.")
		return
	}
	s.showStop()
	s.showDisplays()
}

func (s *shell) showStop() {
	view := s.debugger.View(shortList)
	around := 3
	if view.Place.SourceLine != 0 {
		s.showSource(view.Place)
		around = 2
	}
	s.codeSection("code", s.codeRows(view.Place.Address-around, view.Place.Address+around))
	s.section("stack", stackRows(view))
	s.section("frames", s.frameRows(view))
	s.section("calls", s.callRows(view))
}

func (s *shell) showSource(place debugger.Place) {
	line := int(place.SourceLine)
	s.codeSection("source", s.lineRows(s.program.Source, line-1, line+1, line))
}

// section writes rows, with a heading in the margin of the first. A long row goes on beneath its text.
func (s *shell) section(heading string, rows []string) {
	for _, row := range rows {
		level := levelPattern.FindString(row)
		s.Wrap(fmt.Sprintf("%-*s%s", marginWidth, heading, level), row[len(level):])
		heading = ""
	}
}

// codeSection is section for lines of code, which are cut short so that they stay one to a row.
func (s *shell) codeSection(heading string, rows []string) {
	for _, row := range rows {
		row = s.Cut(marginWidth, strings.TrimRight(row, " "))
		if strings.HasPrefix(row, arrow(true)) && s.Style == diag.Coloured {
			row = "\x1b[1;32m" + row + "\x1b[0m"
		}
		s.Printf("%-*s%s\n", marginWidth, heading, row)
		heading = ""
	}
}

func arrow(isCurrent bool) string {
	if isCurrent {
		return "=>"
	}
	return "  "
}

func (s *shell) lineRows(file *diag.Source, first, last, current int) (rows []string) {
	for line := max(first, 1); line <= min(last, lineCount(file)); line++ {
		text := strings.ReplaceAll(diag.Printable(file.Line(int32(line))), "\t", "    ")
		rows = append(rows, fmt.Sprintf("%s%4d | %s", arrow(line == current), line, text))
	}
	return rows
}

// lineCount leaves out the empty line that follows the last line end.
func lineCount(file *diag.Source) int {
	if file.Line(file.LineCount()) == "" {
		return int(file.LineCount()) - 1
	}
	return int(file.LineCount())
}

// codeRows shows instructions with their lines, if there is a listing, and their addresses.
func (s *shell) codeRows(first, last int) (rows []string) {
	here, view := s.here(), s.debugger.View(0)
	for address := max(first, 0); address <= min(last, len(s.program.Code)-1); address++ {
		in, isCurrent := s.program.Instruction(address), address == here.Address
		row := arrow(isCurrent)
		if s.program.Text != nil {
			row += fmt.Sprintf("%4d |", s.program.Lines[address])
		}
		var remarks []string
		if target, _ := s.program.Constant(address); in.Op == parir.PushPC || in.Op == parir.PushLabel {
			remarks = append(remarks, fmt.Sprintf("*%d", int(target)))
		} else if in.Symbol != nil && in.Symbol.Name != "" && in.Op != parir.Label {
			remarks = append(remarks, in.Symbol.Name)
		}
		if address == view.Place.Address && view.Effect != "" {
			remarks = append(remarks, view.Effect)
		}
		row += fmt.Sprintf(" %4s  %-14s %s", fmt.Sprintf("*%d", address), in, strings.Join(remarks, ": "))
		rows = append(rows, row)
	}
	if here.Address == len(s.program.Code) && last >= here.Address {
		rows = append(rows, arrow(true)+" past the last instruction")
	}
	return rows
}

func stackRows(view debugger.View) []string {
	if view.StackSize == 0 {
		return []string{"empty"}
	}
	words := andMore(view.Stack, view.StackSize)
	slices.Reverse(words)
	return []string{strings.Join(words, ", ") + "  <- top"}
}

// andMore ends a list that was cut short by saying so.
func andMore(shown []string, total int) []string {
	if total > len(shown) {
		return append(slices.Clone(shown), fmt.Sprintf("… %d more", total-len(shown)))
	}
	return slices.Clone(shown)
}

// frameRows gives each frame its level, what it holds, and what opened it.
func (s *shell) frameRows(view debugger.View) (rows []string) {
	for level, frame := range view.Frames {
		holds := "[" + strings.Join(andMore(frame.Slots, frame.Size), ", ") + "]"
		if frame.Declared > 0 {
			var variables []string
			for _, v := range frame.Variables {
				variables = append(variables, v.Name+" = "+v.Value)
			}
			holds = strings.Join(andMore(variables, frame.Declared), ", ")
		}
		origin := ""
		if frame.Function != "" {
			origin = "call of " + frame.Function
		} else if frame.Opener != nil && frame.Opener.SourceLine+frame.Opener.ListingLine != 0 {
			origin = "opened at " + s.locate(*frame.Opener)
		}
		rows = append(rows, fmt.Sprintf("%d: %-24s  %s", level, holds, origin))
	}
	if view.FrameCount == 0 {
		return []string{"none"}
	}
	return andMore(rows, view.FrameCount)
}

func (s *shell) callRows(view debugger.View) (rows []string) {
	for _, call := range view.Calls {
		rows = append(rows, fmt.Sprintf("%s, called at %s", call.Function, s.locate(call.Site)))
	}
	return andMore(rows, view.CallCount)
}

func (s *shell) list(argument string) error {
	file := cmp.Or(s.program.Source, s.program.Text)
	lineOf := func(place debugger.Place) int {
		if file == s.program.Source {
			return int(place.SourceLine)
		}
		return int(place.ListingLine)
	}
	first := s.listed
	named, line, err := debugger.ParseLine(s.program, argument)
	if err != nil {
		return err
	}
	if named != nil {
		file, first = named, line-listLines/2
	} else if argument != "" || first == 0 {
		addresses, err := s.parsePlace(argument)
		if err != nil {
			return err
		}
		first = lineOf(s.debugger.PlaceOf(addresses[0])) - listLines/2
	} else {
		file = s.listedFile
	}
	first = max(first, 1)
	if first > lineCount(file) {
		return fmt.Errorf("%s has %s", file.Name, diag.Count(lineCount(file), "line"))
	}
	s.codeSection("", s.lineRows(file, first, first+listLines-1, lineOf(s.here())))
	s.listed, s.listedFile, s.repeat = first+listLines, file, "list"
	return nil
}

func (s *shell) disassemble(argument string) error {
	addresses, err := s.parsePlace(argument)
	if err == nil {
		s.codeSection("code", s.codeRows(addresses[0]-listLines, addresses[0]+listLines))
	}
	return err
}
