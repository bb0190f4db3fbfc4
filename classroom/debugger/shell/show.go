package shell

import (
	"fmt"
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
	widestRow = 160 // bytes of a line of code
)

func (s *shell) here() debugger.Place { return s.debugger.PlaceOf(s.debugger.Machine().PC()) }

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

// report says why the program stopped, and shows where.
func (s *shell) report(stop debugger.Stop) {
	s.listed = 0
	switch stop.Reason {
	case debugger.AtBreakpoint:
		s.Printf("Stopped at breakpoint %d: %s\n", stop.Point.Number, stop.Point.What)
	case debugger.AtWatchpoint:
		s.Printf("%s: %s goes from %s to %s\n", title(stop.Point), stop.Change.Name, stop.Change.Old, stop.Change.New)
	case debugger.AtWarning, debugger.Faulted:
		programOutput{s}.Warn(stop.Fault)
	case debugger.AtStart:
		s.Printf("This is the start of the program.\n")
	case debugger.Interrupted:
		s.Printf("Paused.\n")
	case debugger.Halted:
		s.Printf("The program has ended. `back` and `reverse-continue` go back into it.\n")
		return
	}
	_ = s.frame("")
}

func (s *shell) frame(string) error {
	view := s.debugger.View(shortList)
	around := 3
	if line := int(view.Place.SourceLine); line != 0 {
		s.section("source", s.lineRows(s.program.Source, line-1, line+1, line))
		around = 2
	}
	s.section("code", s.codeRows(view.Place.Address-around, view.Place.Address+around, view))
	s.section("stack", stackRows(view))
	s.section("frames", s.frameRows(view))
	s.section("calls", s.callRows(view))
	return nil
}

// section writes rows, with a heading in the margin of the first.
func (s *shell) section(heading string, rows []string) {
	for _, row := range rows {
		if row = strings.TrimRight(row, " "); strings.HasPrefix(row, arrow(true)) && s.Style == diag.Coloured {
			row = "\x1b[1;32m" + row + "\x1b[0m"
		}
		s.Printf("%-8s%s\n", heading, row)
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
		text := file.Line(int32(line))
		if len(text) > widestRow {
			text = strings.ToValidUTF8(text[:widestRow], "") + "…"
		}
		rows = append(rows, fmt.Sprintf("%s%4d | %s", arrow(line == current), line, strings.ReplaceAll(diag.Printable(text), "\t", "    ")))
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
func (s *shell) codeRows(first, last int, view debugger.View) (rows []string) {
	for address := max(first, 0); address <= min(last, len(s.program.Code)-1); address++ {
		in, isCurrent := s.program.Instruction(address), address == view.Place.Address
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
		if isCurrent && view.Effect != "" {
			remarks = append(remarks, view.Effect)
		}
		rows = append(rows, fmt.Sprintf("%s %4s  %-14s %s", row, fmt.Sprintf("*%d", address), in, strings.Join(remarks, ": ")))
	}
	if view.Place.Address == len(s.program.Code) && last >= view.Place.Address {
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

func (s *shell) backtrace(string) error {
	s.Printf("at %s\n", s.locate(s.here()))
	for _, line := range s.debugger.Machine().Location().Backtrace(s.program) {
		s.Printf("%s\n", line)
	}
	return nil
}

func (s *shell) showLocals() {
	var rows []string
	seen := map[string]bool{}
	for _, target := range s.debugger.InScope() {
		if values, err := s.debugger.Read(target); err == nil && !seen[target.Name] {
			rows = append(rows, fmt.Sprintf("%s: %s = %s\n", target.Name, target.Type, debugger.Format(target.Type, values, shortList)))
			seen[target.Name] = true
		}
	}
	if !s.debugger.HasSource() {
		rows = append(rows, "This listing has no variable names; `info frames` shows the slots.\n")
	} else if len(rows) == 0 {
		rows = append(rows, "No variables.\n")
	}
	slices.Reverse(rows)
	s.WriteString(strings.Join(rows, ""))
}

func (s *shell) list(argument string) error {
	file, _ := s.fileNamed("")
	lineOf := func(place debugger.Place) int {
		if file == s.program.Source {
			return int(place.SourceLine)
		}
		return int(place.ListingLine)
	}
	first := s.listed
	if match := linePattern.FindStringSubmatch(argument); match != nil {
		named, err := s.fileNamed(match[1])
		if err != nil {
			return err
		}
		file, first = named, number(match[2])-listLines/2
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
	s.section("", s.lineRows(file, first, first+listLines-1, lineOf(s.here())))
	s.listed, s.listedFile, s.repeat = first+listLines, file, "list"
	return nil
}

func (s *shell) disassemble(argument string) error {
	addresses, err := s.parsePlace(argument)
	if err == nil {
		s.section("code", s.codeRows(addresses[0]-listLines, addresses[0]+listLines, s.debugger.View(0)))
	}
	return err
}
