package parir

import (
	"regexp"
	"strconv"
	"strings"

	"parl/diag"
)

// Marks travel in comments that start with markPrefix. They count only in a
// listing that has the header, and only if they are well formed; any other
// comment is a person's.
//
//	//@ parlc marks 1 "prog.parl"      the header: version and source file
//	//@ 3 | a[i] = n + 1;              the source line of the code that follows
//	//@ no source                      the code that follows has none
//	.f_2    //@ fun f -> int           a function
//	.g      //@ fun g -> int; n: int at 0   the same, with its frame if it has no alloc
//	oframe  //@ n: int at 0, a: int[3] at 1   the variables of a frame
//	alloc   //@ i: int at 0 until 7   the same, for one whose scope ends on line 7, before its frame does
//	st      //@ n                      the variable that is read or written
//	div     //@ 3:9                    where a run-time error points
//	add     //@ 3:9 int                the same, with a check: int, cast or index a[3]
const (
	markPrefix  = "//@"
	marksHeader = "parlc marks"
	noSource    = "no source"

	// MarksVersion is the version of the marks that Write writes and Read reads.
	MarksVersion = 1

	// No source that the compiler takes has more lines than bytes.
	maxSourceLine = 1<<24 + 1
)

var (
	checkNames    = [...]string{IntCheck: "int", CastCheck: "cast", IndexCheck: "index"}
	headerPattern = regexp.MustCompile(`^` + marksHeader + ` (\d+) (".*")`)
)

func (in *Instruction) hasMark() bool {
	if in.Place.Column != 0 {
		return true
	}
	return in.Symbol != nil && in.Op != PushLabel && (in.Symbol.Name != "" || len(in.Symbol.Variables) > 0)
}

func (in *Instruction) appendMark(text []byte) []byte {
	symbol := in.Symbol
	switch {
	case in.Place.Column != 0:
		text = appendInt(append(appendInt(text, int64(in.Place.Line)), ':'), int64(in.Place.Column))
		if in.Check != NoCheck {
			text = append(append(text, ' '), checkNames[in.Check]...)
		}
		if in.Check == IndexCheck {
			text = append(append(text, ' '), symbol.Name...)
			text = append(appendInt(append(text, '['), int64(symbol.Length)), ']')
		}
	case in.Op == Label:
		text = append(append(append(append(text, "fun "...), symbol.Name...), " -> "...), symbol.TypeName()...)
		if len(symbol.Variables) > 0 {
			text = appendVariables(append(text, "; "...), symbol.Variables)
		}
	case len(symbol.Variables) > 0:
		text = appendVariables(text, symbol.Variables)
	default:
		text = append(text, symbol.Name...)
	}
	return text
}

func appendVariables(text []byte, variables []*Symbol) []byte {
	for i, variable := range variables {
		if i > 0 {
			text = append(text, ", "...)
		}
		text = append(append(append(text, variable.Name...), ": "...), variable.TypeName()...)
		text = appendInt(append(text, " at "...), int64(variable.Slot))
		if variable.Until != 0 {
			text = appendInt(append(text, " until "...), int64(variable.Until))
		}
	}
	return text
}

// markReader gathers the marks of one listing.
type markReader struct {
	file    string
	line    int32 // the source line of the instructions being read
	last    int32
	lines   map[int32]string
	symbols map[string]*Symbol
}

// readHeader returns nil if the comment is not a header.
func readHeader(comment string) (marks *markReader, version string) {
	match := headerPattern.FindStringSubmatch(comment)
	if match == nil {
		return nil, ""
	}
	quoted, _ := strconv.QuotedPrefix(match[2])
	file, err := strconv.Unquote(quoted)
	if err != nil {
		return nil, ""
	}
	return &markReader{file: file, lines: map[int32]string{}, symbols: map[string]*Symbol{}}, match[1]
}

// readLine reads a mark that stands on a line of its own.
func (m *markReader) readLine(mark string) {
	number, text, found := strings.Cut(mark, " |")
	if line, ok := readLineNumber(number); found && ok {
		m.line, m.last = line, max(m.last, line)
		if m.lines[line] == "" {
			m.lines[line] = strings.TrimPrefix(text, " ")
		}
	} else if trimSpace(mark) == noSource {
		m.line = 0
	}
}

// read reads the mark that follows an instruction.
func (m *markReader) read(in *Instruction, mark string) {
	mark, _, _ = strings.Cut(mark, "//")
	mark = trimSpace(mark)
	switch {
	case mark == "":
	case isDigit(rune(mark[0])):
		m.readPlace(in, mark)
	case in.Op == Label:
		signature, isFunction := strings.CutPrefix(mark, "fun ")
		signature, parameters, _ := strings.Cut(signature, "; ")
		name, result, _ := strings.Cut(signature, " -> ")
		if scalar, length, ok := readSized(result); isFunction && ok && isName(name) {
			in.Symbol.Name, in.Symbol.Type, in.Symbol.Length = name, scalar, length
			in.Symbol.Variables = readVariables(parameters)
		}
	case in.Op == OpenFrame, in.Op == Alloc:
		if variables := readVariables(mark); variables != nil {
			in.Symbol = &Symbol{Variables: variables}
		}
	case in.Op != PushLabel && isName(mark):
		in.Symbol = m.variable(mark)
	}
}

func (m *markReader) readPlace(in *Instruction, mark string) {
	place, rest, _ := strings.Cut(mark, " ")
	lineText, columnText, _ := strings.Cut(place, ":")
	line, lineOK := readLineNumber(lineText)
	column, columnOK := readLineNumber(columnText)
	if !lineOK || !columnOK {
		return
	}
	name, array, _ := strings.Cut(rest, " ")
	for c, checkName := range checkNames {
		check := Check(c)
		if name != checkName || !check.Suits(in.Op) {
			continue
		}
		if check == IndexCheck {
			symbol := m.variable(array)
			if symbol == nil || symbol.Length == 0 {
				return
			}
			in.Symbol = symbol
		}
		in.Check, in.Place, m.last = check, diag.Place{Line: line, Column: column}, max(m.last, line)
	}
}

// variable reads "n" or "a[3]".
func (m *markReader) variable(text string) *Symbol {
	if m.symbols[text] == nil {
		if name, length, ok := readSized(text); ok {
			m.symbols[text] = &Symbol{Name: name, Length: length}
		}
	}
	return m.symbols[text]
}

func readVariables(mark string) (variables []*Symbol) {
	for entry := range strings.SplitSeq(mark, ", ") {
		name, rest, _ := strings.Cut(entry, ": ")
		typeName, slotText, _ := strings.Cut(rest, " at ")
		slotText, untilText, _ := strings.Cut(slotText, " until ")
		until, _ := readCount(untilText)
		scalar, length, typeOK := readSized(typeName)
		slot, slotOK := readCount(slotText)
		if !isName(name) || !typeOK || !slotOK {
			return nil
		}
		variables = append(variables, &Symbol{Name: name, Type: scalar, Length: length, Slot: slot, Until: until})
	}
	return variables
}

// readSized reads a word that may have a length in square brackets.
func readSized(text string) (word string, length int32, ok bool) {
	word, rest, sized := strings.Cut(text, "[")
	if !sized {
		return word, 0, isName(word)
	}
	digits, closed := strings.CutSuffix(rest, "]")
	length, ok = readCount(digits)
	return word, length, ok && closed && isName(word)
}

func readLineNumber(text string) (int32, bool) {
	n, ok := readCount(text)
	return n, ok && 1 <= n && n <= maxSourceLine
}

// source rebuilds as much of the source file as the marks have shown.
func (m *markReader) source() *diag.Source {
	var text strings.Builder
	for line := int32(1); line <= m.last; line++ {
		text.WriteString(m.lines[line])
		text.WriteByte('\n')
	}
	return diag.NewSource(m.file, text.String())
}
