package launch

import (
	"slices"
	"strings"

	"parl/diag"
	"parl/parir"
)

// findListing splits what a compiler wrote into its listing, or nil, and the rest.
func findListing(name, output string) (listing *diag.Source, rest string) {
	text := diag.NewSource(name, output)
	if !parir.LooksLikeListing(text) {
		return nil, output
	}
	if start := startOfLastListing(text); start > 0 {
		rest, text = output[:start], diag.NewSource(name, output[start:])
	}
	first, last := parir.CodeLines(text)
	if first == 1 && last == text.LineCount() {
		return text, rest
	}
	start, end := text.LineSpan(first).Start, text.LineSpan(last).End
	code := strings.TrimRight(text.Text[start:end], "\r\n") + "\n"
	return diag.NewSource(name, code), rest + text.Text[:start] + text.Text[end:]
}

// startOfLastListing passes over any earlier listings, such as those of a compiler's
// own demonstrations. Two .main lines with only code between them are one faulty listing.
func startOfLastListing(text *diag.Source) diag.Pos {
	const entry = "." + parir.EntryLabel
	if strings.Count(text.Text, entry) < 2 {
		return 0
	}
	var entries []int32
	for line := int32(1); line <= text.LineCount(); line++ {
		if text.Slice(parir.CodeSpan(text, line)) == entry {
			entries = append(entries, line)
		}
	}
	if len(entries) < 2 {
		return 0
	}
	for line := entries[len(entries)-1]; line > entries[len(entries)-2]; line-- {
		if _, err := parir.PArIR.Read(diag.NewSource("", text.Line(line))); err != nil {
			return text.LineSpan(line + 1).Start
		}
	}
	return 0
}

// Readings loads a listing. Nobody has confirmed what dupa and reta do on the course's simulator,
// so a listing that uses them gives a program for each way of reading them. The first is parlvm's own.
func Readings(text *diag.Source) ([]*parir.Program, error) {
	listing, err := parir.PArIR.Read(text)
	if err != nil {
		return nil, err
	}
	listings := []*parir.Listing{listing}
	for _, doubt := range doubts {
		if !slices.ContainsFunc(listing.Code, func(in parir.Instruction) bool { return in.Op == doubt.op }) {
			continue
		}
		for _, known := range listings {
			other := *known
			other.Code, other.Lines = slices.Clone(known.Code), slices.Clone(known.Lines)
			for address, in := range known.Code {
				if in.Op == doubt.op {
					doubt.reread(&other, address)
				}
			}
			listings = append(listings, &other)
		}
	}
	programs := make([]*parir.Program, len(listings))
	for i, listing := range listings {
		if programs[i], err = parir.Assemble(listing); err != nil {
			return nil, err
		}
	}
	return programs, nil
}

var doubts = []struct {
	op     parir.Op
	reread func(listing *parir.Listing, address int)
}{
	{parir.DupArray, countOnTop},
	{parir.ReturnArray, withoutReturning},
}

// countOnTop makes a dupa pop a count, and push that many more copies of the value beneath.
func countOnTop(listing *parir.Listing, address int) { listing.Code[address].Op = parir.DupMore }

// withoutReturning makes `push n; reta` only turn the values round. That takes more
// than two instructions, so they go after the end of the code, and no address changes.
func withoutReturning(listing *parir.Listing, address int) {
	if address == 0 || listing.Code[address-1].Op != parir.Push {
		return
	}
	add := func(code ...parir.Instruction) {
		listing.Code = append(listing.Code, code...)
		listing.Lines = append(listing.Lines, slices.Repeat(listing.Lines[address:address+1], len(code))...)
	}
	jump := func(from, to int) []parir.Instruction {
		return []parir.Instruction{{Op: parir.PushPC, Value: float64(to - from)}, {Op: parir.Jump}}
	}
	reversal := parir.Reversal(int32(listing.Code[address-1].Value))
	add(parir.Instruction{Op: parir.Halt})
	copy(listing.Code[address-1:], jump(address-1, len(listing.Code)))
	add(reversal[:]...)
	add(jump(len(listing.Code), address+1)...)
}
