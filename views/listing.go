package views

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"parl/diag"
	"parl/parir"
)

// Listing writes each line of source, followed by the instructions that were
// compiled from it, with their addresses and the targets of jumps and calls.
func Listing(w io.Writer, source *diag.Source, listing *parir.Listing) error {
	view := listingView{out: bufio.NewWriter(w), code: listing.Code, labels: map[string]int{}}
	lines := source.LineCount()
	byLine := make([][]int, lines+1)
	var start []int
	for address, in := range listing.Code {
		if in.Op == parir.Label {
			view.labels[in.Symbol.Label] = address + 1
		}
		if in.Place.Line == 0 && address == len(start) {
			start = append(start, address)
		} else {
			byLine[in.Place.Line] = append(byLine[in.Place.Line], address)
		}
	}
	if source.Line(lines) == "" && byLine[lines] == nil {
		lines--
	}
	view.lineWidth, view.addressWidth = len(strconv.Itoa(int(lines))), len(strconv.Itoa(len(listing.Code)))

	if len(start) > 0 {
		view.section("", "(no source line)", start)
	}
	for line := int32(1); line <= lines; line++ {
		view.section(strconv.Itoa(int(line)), diag.Printable(source.Line(line)), byLine[line])
	}
	if len(byLine[0]) > 0 {
		view.section("", "(no source line)", byLine[0])
	}
	return view.out.Flush()
}

type listingView struct {
	out                     *bufio.Writer
	code                    []parir.Instruction
	labels                  map[string]int // the address after each label
	lineWidth, addressWidth int
}

func (v listingView) section(number, text string, addresses []int) {
	v.printf("%*s | %s", v.lineWidth, number, text)
	margin := v.lineWidth + 6 + v.addressWidth
	for i, address := range addresses {
		if i > 0 && address != addresses[i-1]+1 {
			v.printf("%*s", margin, "...")
		}
		v.printf("%*d  %-14s %s", margin, address, v.code[address], v.remark(address))
	}
}

func (v listingView) printf(format string, args ...any) {
	v.out.WriteString(strings.TrimRight(fmt.Sprintf(format, args...), " \t"))
	v.out.WriteByte('\n')
}

// remark gives the address that an instruction pushes, or the variable that it uses.
func (v listingView) remark(address int) string {
	in := v.code[address]
	switch {
	case in.Op == parir.PushPC:
		return v.target(address + int(in.Value))
	case in.Op == parir.PushLabel:
		return v.target(v.labels[in.Symbol.Label])
	case in.Op == parir.Push && address+1 < len(v.code) && v.code[address+1].Op == parir.Jump:
		return v.target(int(in.Value))
	case in.Op != parir.Label && in.Symbol != nil:
		return diag.Shorten(in.Symbol.Name)
	}
	return ""
}

func (v listingView) target(address int) string {
	if address < 0 || address >= len(v.code) || v.code[address].Place.Line == 0 {
		return fmt.Sprintf("-> %d", address)
	}
	return fmt.Sprintf("-> %d (line %d)", address, v.code[address].Place.Line)
}
