package trace

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"

	"parl/classroom/debugger"
	"parl/vm"
)

func (t *tracer) appendJSON(text []byte, address int) []byte {
	// An instruction is printable ASCII, which Go and JSON quote alike.
	text = fmt.Appendf(text, `{"step":%d,"address":%d,"line":%s,"instruction":%q,"stack":`,
		t.Steps(), address, lineOrNull(t.line(address)), t.Program().Instruction(address))
	text = appendNumbers(text, t.Stack())
	if t.Source {
		line, source := debugger.SourceLine(t.Program(), address), []byte("null")
		if line != 0 {
			source, _ = json.Marshal(t.sourceText(line)) // a string always has a JSON form
		}
		text = fmt.Appendf(text, `,"sourceLine":%s,"source":%s`, lineOrNull(line), source)
	}
	if t.Frames {
		text = append(text, `,"frames":[`...)
		for index := range t.FrameCount() {
			if index > 0 {
				text = append(text, ',')
			}
			text = appendNumbers(text, t.Frame(index))
		}
		text = append(text, ']')
	}
	return append(text, "}\n"...)
}

func lineOrNull(line int32) string {
	if line == 0 {
		return "null"
	}
	return strconv.Itoa(int(line))
}

func appendNumbers(text []byte, values []float64) []byte {
	text = append(text, '[')
	for i, value := range values {
		if i > 0 {
			text = append(text, ',')
		}
		if math.IsNaN(value) || math.IsInf(value, 0) {
			text = strconv.AppendQuote(text, vm.FormatNumber(value)) // JSON has no such numbers
		} else {
			text = vm.AppendNumber(text, value)
		}
	}
	return append(text, ']')
}
