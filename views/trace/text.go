package trace

import (
	"fmt"
	"strconv"
	"strings"

	"parl/classroom/debugger"
	"parl/diag"
	"parl/vm"
)

func (t *tracer) appendSourceLine(text []byte, address int) []byte {
	line := debugger.SourceLine(t.Program(), address)
	if !t.Source || line == t.lastSourceLine {
		return text
	}
	if t.lastSourceLine = line; line == 0 {
		return append(text, "(no source line)\n"...)
	}
	return fmt.Appendf(text, "%d | %s\n", line, t.sourceText(line))
}

// sourceText is shortened, because a whole program may stand on one line.
func (t *tracer) sourceText(line int32) string {
	const longest = 160
	text := strings.TrimSpace(t.Program().Source.Line(line))
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return diag.Printable(text)
}

func (t *tracer) appendText(text []byte, address int) []byte {
	place := ""
	if line := t.line(address); line != 0 {
		place = "line " + strconv.Itoa(int(line))
	}
	instruction := t.Program().Instruction(address)
	text = fmt.Appendf(text, "%6d  %-10s %-18s %s\n", address, place, instruction, vm.FormatValues(t.Stack()))
	if t.Frames {
		if frames := describeFrames(t.view(longestList)); frames != t.lastFrames {
			t.lastFrames, text = frames, fmt.Appendf(text, "%6s  frames     %s\n", "", frames)
		}
	}
	return text
}

// describeFrames lists the frames as the operand stack is listed, with the top last.
func describeFrames(view debugger.View) string {
	var frames []string
	if hidden := view.FrameCount - len(view.Frames); hidden > 0 {
		frames = append(frames, more(hidden))
	}
	for level := len(view.Frames) - 1; level >= 0; level-- {
		frames = append(frames, describeFrame(view.Frames[level]))
	}
	if frames == nil {
		return "none"
	}
	return strings.Join(frames, " ")
}

// describeFrame gives the variables of a frame if it has any, and otherwise its slots.
func describeFrame(frame debugger.Frame) string {
	entries, total := frame.Slots, frame.Size
	if frame.Declared > 0 {
		entries, total = nil, frame.Declared
		for _, variable := range frame.Variables {
			entries = append(entries, variable.Name+" = "+variable.Value)
		}
	}
	if total > len(entries) {
		entries = append(entries, more(total-len(entries)))
	}
	return frame.Function + "[" + strings.Join(entries, ", ") + "]"
}

func more(count int) string { return fmt.Sprintf("… %d more", count) }
