package parir

import (
	"cmp"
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
	inCode  bool // past the comments with which the listing starts
}

// Read reads the text of a listing in this format. It skips console text around the code, with a warning.
// After errors it still returns a listing, for an editor: each bad line is a nop there.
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
	first, last := CodeLines(text)
	banner := r.skipConsoleText(1, first-1, "before")
	trailer := r.skipConsoleText(last+1, lineCount, "after")
	for line := int32(1); line <= lineCount && !r.errors.Full(); line++ {
		if !banner.holds(line) && !trailer.holds(line) {
			r.readLine(line)
		}
	}
	if r.marks != nil {
		r.listing.Source = r.marks.source()
	}
	if f.finish != nil && len(r.errors) == 0 {
		f.finish(&r)
	}
	return r.listing, r.errors.Err()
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
		if codeOn(text, line) == "."+EntryLabel {
			return true
		}
	}
	return false
}

// CodeSpan returns the span of a listing's line without its comment and indentation.
func CodeSpan(text *diag.Source, line int32) diag.Span {
	code := codeOn(text, line)
	start := text.LineSpan(line).Start + diag.Pos(strings.Index(text.Line(line), code))
	return diag.Span{Start: start, End: start + diag.Pos(len(code))}
}

func codeOn(text *diag.Source, line int32) string {
	code, _ := splitComment(text.Line(line))
	return code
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
		} else if comment != "" && !r.inCode {
			r.readSize(line, comment)
		}
		if !r.format.everyLineCounts {
			return
		}
	} else if !r.readInstruction(&in, line, code) {
		in = Instruction{}
	}
	r.inCode = r.inCode || code != ""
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
		r.errorf(line, "this listing has marks of version %s, but this machine reads %d", version, MarksVersion).
			Helpf("use a newer parlvm, or compile the source again")
	}
}

func (r *reader) readSize(line int32, comment string) {
	end := r.listing.Text.LineSpan(line).End
	size, errs := ReadSizeComment(r.listing.Text, diag.Span{Start: end - diag.Pos(len(comment)), End: end})
	r.listing.Size, r.errors = cmp.Or(r.listing.Size, size), append(r.errors, errs...)
}

func (r *reader) readInstruction(in *Instruction, line int32, code string) bool {
	word, operand := splitMnemonic(code)
	mnemonic := strings.ToLower(word)
	switch {
	case parseInstruction(in, mnemonic, operand):
		in.Op = r.format.translate(mnemonic, in.Op)
		return true
	case code[0] == '.':
		r.errorf(line, "%s is not a label", quote(code)).
			Helpf("a label is a dot and then letters, digits or _, alone on its line")
	case spellings[mnemonic] != nil:
		r.badOperand(line, spellings[mnemonic], operand)
	case slices.Contains(r.format.refused, mnemonic):
		r.refuse(line, quote(mnemonic)+" "+r.format.whyRefused)
	default:
		problem := r.errorf(line, "unknown instruction %s", quote(cmp.Or(word, code)))
		if problem.Help = adviseOn(word); r.inCode && !mayBeCode(code, true) && problem.Help == "" {
			problem.Helpf("other text may stand only before or after the code; within it, start the line with //")
		}
	}
	return false
}

// splitMnemonic cuts a line of code after its first word. A label has no such word.
func splitMnemonic(code string) (word, operand string) {
	operand = strings.TrimLeftFunc(code, diag.IsWordCharacter)
	return code[:len(code)-len(operand)], trimSpace(operand)
}

// parseInstruction fills in an instruction, and reports whether there is one with this mnemonic and operand.
func parseInstruction(in *Instruction, mnemonic, operand string) bool {
	form, ok := readOperand(in, operand)
	if mnemonic == "" {
		in.Op = Label
		return ok && form == LabelOperand
	}
	for _, op := range spellings[mnemonic] {
		if ok && op.Info().Operand == form {
			in.Op = op
			return true
		}
	}
	return false
}

func (r *reader) badOperand(line int32, ops []Op, operand string) {
	op := ops[0]
	if op.Info().Operand == NoOperand {
		r.errorf(line, "`%s` takes no operand", op).Help = adviseOnOperand(op, operand)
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
