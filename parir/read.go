package parir

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"parl/diag"
)

// MaxListingSize is the size of the largest listing, in bytes. It leaves room
// for all that the largest source can compile to.
const MaxListingSize = 2047 << 20

// spellings gives the operations that each mnemonic may stand for.
var spellings = func() map[string][]Op {
	spellings := map[string][]Op{}
	for op := Nop; op.InPArIR(); op++ {
		for _, spelling := range []string{op.Info().Mnemonic, op.Info().Alias} {
			if spelling != "" {
				spellings[spelling] = append(spellings[spelling], op)
			}
		}
	}
	return spellings
}()

var operandExamples = [...]string{
	NumberOperand: "-0.5", ColourOperand: "#ff8000", LabelOperand: ".name", OffsetOperand: "#PC+4",
	LevelOperand: "^1", SlotOperand: "[0:1]", IndexedOperand: "+[0:1]",
}

type reader struct {
	format  *Format
	listing *Listing
	marks   *markReader
	errors  diag.List
}

// Read reads the text of a listing in this format.
func (f *Format) Read(text *diag.Source) (*Listing, error) {
	linesOnly := *text
	linesOnly.LinesOnly = true
	lineCount := text.LineCount()
	if text.Line(lineCount) == "" {
		lineCount--
	}
	r := reader{format: f, listing: &Listing{
		Text: &linesOnly, Code: make([]Instruction, 0, lineCount), Lines: make([]int32, 0, lineCount),
	}}
	for line := int32(1); line <= lineCount && !r.errors.Full(); line++ {
		r.readLine(line)
	}
	if r.marks != nil {
		r.listing.Source = r.marks.source()
	}
	if f.finish != nil && len(r.errors) == 0 {
		f.finish(&r)
	}
	if err := r.errors.Err(); err != nil {
		return nil, err
	}
	return r.listing, nil
}

// Load reads a listing in this format and assembles it.
func (f *Format) Load(text *diag.Source) (*Program, error) {
	listing, err := f.Read(text)
	if err != nil {
		return nil, err
	}
	return Assemble(listing)
}

// LooksLikeListing reports whether text has the line with which a listing starts.
func LooksLikeListing(text *diag.Source) bool {
	for line := int32(1); line <= text.LineCount(); line++ {
		if code, _ := splitComment(text.Line(line)); code == "."+EntryLabel {
			return true
		}
	}
	return false
}

// CodeSpan returns the span of a listing's line without its comment and indentation.
func CodeSpan(text *diag.Source, line int32) diag.Span {
	code, _ := splitComment(text.Line(line))
	start := text.LineSpan(line).Start + diag.Pos(strings.Index(text.Line(line), code))
	return diag.Span{Start: start, End: start + diag.Pos(len(code))}
}

func splitComment(line string) (code, comment string) {
	if start := strings.Index(line, "//"); start >= 0 {
		line, comment = line[:start], line[start:]
	}
	return trimSpace(line), comment
}

func (r *reader) readLine(line int32) {
	code, comment := splitComment(r.listing.Text.Line(line))
	// A listing that is copied from a page or a report may come with no-break spaces.
	mark, isMark := strings.CutPrefix(strings.ReplaceAll(comment, "\u00a0", " "), markPrefix+" ")
	var in Instruction
	if code == "" {
		if isMark {
			r.readMarkLine(line, mark)
		}
		if !r.format.everyLineCounts {
			return
		}
	} else if !r.readInstruction(&in, line, code) {
		return
	}
	if r.marks != nil {
		in.Place.Line = r.marks.line
		if isMark && code != "" {
			r.marks.read(&in, mark)
		}
	}
	r.listing.Code = append(r.listing.Code, in)
	r.listing.Lines = append(r.listing.Lines, line)
}

func (r *reader) readMarkLine(line int32, mark string) {
	if r.marks != nil {
		r.marks.readLine(mark)
		return
	}
	var version string
	r.marks, version = readHeader(mark)
	if r.marks != nil && version != strconv.Itoa(MarksVersion) {
		r.errorf(line, "this listing has marks of version %s, and this machine reads version %d", version, MarksVersion).
			Helpf("use a newer parlvm, or compile the source again")
	}
}

func (r *reader) readInstruction(in *Instruction, line int32, code string) bool {
	if code[0] == '.' {
		in.Op = Label
		_, ok := readOperand(in, code)
		if !ok {
			r.errorf(line, "%s is not a label", quote(code)).Helpf("a label is a dot and then letters, digits or _, alone on its line")
		}
		return ok
	}
	operand := strings.TrimLeftFunc(code, isWordCharacter)
	word := code[:len(code)-len(operand)]
	mnemonic := strings.ToLower(word)
	ops := spellings[mnemonic]
	if ops == nil {
		r.unknownMnemonic(line, code, word)
		return false
	}
	operand = trimSpace(operand)
	if form, ok := readOperand(in, operand); ok {
		for _, op := range ops {
			if op.Info().Operand == form {
				in.Op = r.format.translate(mnemonic, op)
				return true
			}
		}
	}
	r.badOperand(line, ops, operand)
	return false
}

func (r *reader) unknownMnemonic(line int32, code, word string) {
	if word == "" {
		word = code
	}
	if why, refused := r.format.refused[strings.ToLower(word)]; refused {
		r.refuse(line, why)
		return
	}
	problem := r.errorf(line, "unknown instruction %s", quote(word))
	if closest, found := diag.Closest(word, slices.Values(slices.Sorted(maps.Keys(spellings)))); found {
		problem.Helpf("did you mean `%s`?", closest)
	}
}

func (r *reader) badOperand(line int32, ops []Op, operand string) {
	op := ops[0]
	if op.Info().Operand == NoOperand {
		r.errorf(line, "`%s` takes no operand", op).Helpf("its values come from the operand stack, so push them first")
		return
	}
	var examples []string
	for _, op := range ops {
		examples = append(examples, operandExamples[op.Info().Operand])
	}
	message := "bad operand " + quote(operand) + " for " + quote(op.String())
	if operand == "" {
		message = quote(op.String()) + " needs an operand"
	}
	r.errorf(line, "%s", message).Helpf("its operand looks like: %s", strings.Join(examples, "  "))
}

func (r *reader) errorf(line int32, format string, args ...any) *diag.Diagnostic {
	return r.errors.Add(diag.Errorf(r.listing.Text, CodeSpan(r.listing.Text, line), format, args...))
}

// quote keeps a message short even when the file is no listing at all.
func quote(text string) string { return "`" + diag.Shorten(text) + "`" }
