package translate

import (
	"encoding/binary"
	"math"
	"slices"

	"parl/vm"
)

// PauseImport names the module's only import, which has no parameters and no
// result. All that the module and its host tell each other lies in memory.
const PauseImport = "pause"

// Memory starts with these parts, in this order. After the pixels come the queue of
// events, the main program's arrays, the constant lists, and the frames of calls.
const (
	HeaderOffset    = 0                                        // a Header
	StopOffset      = HeaderOffset + HeaderSize                // a byte that the host sets: see Options.Stop
	SitesOffset     = StopOffset + cellSize                    // the Point of each open call
	FractionsOffset = SitesOffset + vm.MaxCalls*SiteSize       // the next random numbers
	PixelsOffset    = FractionsOffset + FractionCount*cellSize // as in vm.Screen
)

// The sizes of things in memory.
const (
	HeaderSize    = 40
	EventSize     = 16
	SiteSize      = 4
	FractionCount = 1024

	cellSize    = 8
	pixelSize   = 4
	queueLength = 2048
)

// Request is the reason for a pause.
type Request int

// The requests.
const (
	Tick      Request = iota // between two instructions: the fuel has run out, or a delay is being watched
	Busy                     // within an instruction: the queue is full, or much has been drawn or copied
	Fractions                // the random numbers have been used up
	Halt                     // the program has ended
	Fail                     // an instruction cannot go on
)

// Header is what the module writes before it pauses.
type Header struct {
	Request       Request
	Point         Point
	Depth         int // the number of open calls, less those that are inlined at Point
	EventsEnd     int // the offset after the last event in the queue
	FractionsUsed int
	Top, Under    float64 // the operands of an instruction that fails
}

// The offsets of the fields in a header.
const (
	requestField, pointField, depthField, eventsEndField = 0, 4, 8, 12
	fractionField, topField, underField                  = 16, 24, 32
)

// ReadHeader decodes a header.
func ReadHeader(bytes []byte) Header {
	return Header{
		Request:       Request(readInt(bytes[requestField:])),
		Point:         Point(readInt(bytes[pointField:])),
		Depth:         readInt(bytes[depthField:]) / SiteSize,
		EventsEnd:     readInt(bytes[eventsEndField:]),
		FractionsUsed: (readInt(bytes[fractionField:]) - FractionsOffset) / cellSize,
		Top:           readFloat(bytes[topField:]),
		Under:         readFloat(bytes[underField:]),
	}
}

// Event is something that the program has done. Events wait in a queue for the
// next pause, because pausing for each would cost more than interpreting it.
type Event struct {
	Kind  EventKind
	Point Point
	Value float64
}

// EventKind says what an event is, and so what its value means.
type EventKind int

// The kinds of event. The last three describe the machine once it has been stopped.
const (
	Printed EventKind = iota
	Delayed           // for so many milliseconds
	Slipped           // see Module.Slip

	CallState  // of one call, innermost first, which goes on at the point; its operands follow, top first
	FrameState // of one of that call's frames, innermost first, with so many slots; those follow
	ValueState
)

// The offsets of the fields in an event.
const kindField, valueField = 0, 8

// ReadEvent decodes an event.
func ReadEvent(bytes []byte) Event {
	kind, point := EventKind(readInt(bytes[kindField:])), Point(readInt(bytes[pointField:]))
	return Event{kind, point, readFloat(bytes[valueField:])}
}

func readInt(bytes []byte) int { return int(binary.LittleEndian.Uint32(bytes)) }

func readFloat(bytes []byte) float64 { return math.Float64frombits(binary.LittleEndian.Uint64(bytes)) }

// Point is a place in the code: the address of an instruction or, past
// the last address, the number of a copy of one that inlining made.
type Point int

// inlinedPoint is an instruction of a function that is inlined at a call.
type inlinedPoint struct {
	address int
	call    Point
}

// Address returns the address of the instruction at a point.
func (m *Module) Address(p Point) int {
	if copied := int(p) - len(m.program.Code) - 1; copied >= 0 {
		return m.inlinedPoints[copied].address
	}
	return int(p)
}

// Location returns where a paused module stands, given the sites of its open calls.
func (m *Module) Location(at Point, sites []byte) vm.Location {
	var calls []vm.Call // innermost first
	addCall := func(p Point) {
		site := m.Address(p)
		calls = append(calls, vm.Call{Site: site, Entry: m.entries[site]})
	}
	// addInlined adds the inlined calls around a point, and returns their number.
	addInlined := func(p Point) (n int) {
		for ; int(p) > len(m.program.Code); n++ {
			p = m.inlinedPoints[int(p)-len(m.program.Code)-1].call
			addCall(p)
		}
		return n
	}
	addInlined(at)
	for end := len(sites); end > 0; {
		site := Point(readInt(sites[end-SiteSize:]))
		addCall(site)
		end -= (1 + addInlined(site)) * SiteSize // an inlined call leaves its place empty
	}
	slices.Reverse(calls)
	return vm.Location{Address: m.Address(at), Calls: calls}
}
