package vm

import (
	"image"
	"slices"

	"parl/diag"
	"parl/parir"
)

// A print takes about as long as moving this many values.
const workPerPrint = 64

func (m *Machine) word() parir.Word { return m.program.Code[m.pc] }

// step does one instruction. Each checks all that can fail before it changes
// anything but the depth of the stack, so a fault shows the state that led to it.
func (m *Machine) step() {
	m.depth = len(m.stack)
	if m.pc == len(m.program.Code) {
		m.warn(Slip{Kind: NoHalt})
		m.result.State = Halted
		return
	}
	word, next := m.word(), m.pc+1
	if word.Check == parir.IndexCheck {
		m.checkIndex()
	}
	switch op := word.Op; op {
	case parir.Nop, parir.Label:
	case parir.Push, parir.PushColour, parir.PushLabel, parir.PushPC:
		constant, _ := m.program.Constant(m.pc)
		m.push(constant)
	case parir.PushLevel:
		m.push(float64(m.FrameCount() - 1 - m.frameAt(word.Level)))
	case parir.PushSlot:
		m.push(m.slotsAt(int(word.Arg), 1, word.Level)[0])
	case parir.PushIndexed:
		m.push(m.slotsAt(int(word.Arg)+m.popWhole("index"), 1, word.Level)[0])
	case parir.PushArray, parir.PushArrayInOrder:
		values := m.slotsAt(int(word.Arg), m.popWhole("count"), word.Level)
		m.reserve(len(values))
		m.stack = append(m.stack, values...)
		if op == parir.PushArrayInOrder {
			slices.Reverse(m.stack[len(m.stack)-len(values):])
		}
	case parir.Store:
		if len(m.stack) < 3 {
			m.warn(Slip{Kind: MissingOperand, Found: len(m.stack)})
			m.stack = m.stack[:0]
			break
		}
		m.store(m.popWhole("level"), m.popWhole("slot"), 1)
	case parir.StoreArray:
		m.store(m.popWhole("level"), m.popWhole("slot"), m.popWhole("count"))

	case parir.Drop:
		if len(m.stack) == 0 {
			m.warn(Slip{Kind: MissingOperand})
			break
		}
		m.pop()
	case parir.Dup:
		m.pushCopies(m.pop(), 2)
	case parir.DupArray:
		m.pushCopies(m.pop(), m.popWhole("count"))
	case parir.DupMore:
		more := m.popWhole("count")
		m.pushCopies(m.pop(), more+1)
	case parir.Random:
		m.push(m.random.Below(m.pop()))

	case parir.Jump:
		next = m.target(m.pop())
	case parir.JumpIf, parir.JumpIfSwapped:
		address, condition := m.pop(), m.pop()
		if op == parir.JumpIfSwapped {
			address, condition = condition, address
		}
		if condition != 0 {
			next = m.target(address)
		}
	case parir.Call:
		next = m.call()
	case parir.Return:
		next = m.leave()
	case parir.ReturnArray:
		values := m.popMany(m.popWhole("count"))
		next = m.leave()
		slices.Reverse(values)
		m.stack = append(m.stack, values...)
	case parir.ReturnArrayInOrder:
		m.popWhole("count")
		next = m.leave()
	case parir.Halt:
		m.result.State, next = Halted, m.pc

	case parir.OpenFrame:
		m.openFrame(m.popCountOrZero())
	case parir.Alloc:
		m.growFrame(m.frameAt(0), m.popCountOrZero())
	case parir.CloseFrame:
		if m.FrameCount() == 0 {
			m.warn(Slip{Kind: NoFrameToClose})
			break
		}
		m.keepFrames(m.FrameCount() - 1)

	case parir.Write:
		m.drew(m.screen.Write(m.pop(), m.pop(), m.pop()))
	case parir.WriteBox:
		m.drew(m.screen.WriteBox(m.pop(), m.pop(), m.pop(), m.pop(), m.pop()))
	case parir.Clear:
		m.drew(m.screen.Clear(m.pop()))
	case parir.Read:
		m.push(m.screen.Read(m.pop(), m.pop()))
	case parir.Width:
		m.push(float64(m.screen.Width))
	case parir.Height:
		m.push(float64(m.screen.Height))
	case parir.Delay:
		m.result = DelayOf(m.pop())
	case parir.Print:
		m.print(1)
	case parir.PrintArray:
		m.print(m.popWhole("count"))

	default:
		m.push(m.compute(word))
	}
	m.pc = next
	m.steps++
}

func (m *Machine) compute(word parir.Word) float64 {
	a, b := m.pop(), 1.0
	if word.Op.IsBinary() {
		b = m.pop()
	}
	if b == 0 && word.Op.Divides() {
		m.programErrorf("division by zero: %s", formula(word.Op, a, b))
	}
	result := word.Op.Apply(a, b)
	switch {
	case parir.FitsInt(result):
	case word.Check == parir.IntCheck:
		m.programErrorf("overflow: %s is beyond the range of an int, ±%d", formula(word.Op, a, b), int64(parir.MaxInt))
	case word.Check == parir.CastCheck:
		m.programErrorf("cannot cast %s: it is not within the range of an int, ±%d",
			FormatNumber(a), int64(parir.MaxInt))
	}
	return result
}

var signs = map[parir.Op]string{
	parir.Add: "+", parir.Inc: "+", parir.Sub: "-", parir.Dec: "-",
	parir.Mul: "*", parir.Div: "/", parir.DivWhole: "/", parir.Mod: "%",
}

func formula(op parir.Op, a, b float64) string {
	return FormatNumber(a) + " " + signs[op] + " " + FormatNumber(b)
}

func (m *Machine) checkIndex() {
	if len(m.stack) == 0 {
		return
	}
	index, array := m.stack[len(m.stack)-1], m.program.Marks[m.pc].Symbol
	if inRange := 0 <= index && index < float64(array.Length); !inRange {
		m.programErrorf("index %s is out of range: `%s` has %s, numbered 0 to %d",
			FormatNumber(index), array.Name, diag.Count(int(array.Length), "element"), array.Length-1)
	}
}

func (m *Machine) pushCopies(v float64, n int) {
	m.reserve(n)
	for range n {
		m.stack = append(m.stack, v)
	}
	m.work += n
}

// target checks an address. The one just past the last instruction ends the program.
func (m *Machine) target(address float64) int {
	if address < 0 || address > float64(len(m.program.Code)) {
		m.faultf("`%s` goes to address %s, outside the program, whose last address is %d",
			m.word().Op, FormatNumber(address), len(m.program.Code)-1)
	}
	return m.whole(address, "address")
}

func (m *Machine) call() (entry int) {
	if len(m.calls) == MaxCalls {
		fault := m.fault(true, "calls are nested more deeply than the limit of %s", diag.Thousands(MaxCalls))
		fault.Helpf("does every recursion reach a case that returns without calling again?")
		m.throw(fault)
	}
	entry = m.target(m.pop())
	arguments, frames := m.popMany(m.popCountOrZero()), m.FrameCount()
	m.openFrame(len(arguments))
	copyReversed(m.Frame(frames), arguments)
	m.calls = append(m.calls, activation{site: int32(m.pc), entry: int32(entry), frames: int32(frames)})
	return entry
}

// leave returns from a call, and gives the address at which to go on.
func (m *Machine) leave() int {
	if len(m.calls) == 0 {
		m.warn(Slip{Kind: NoHalt})
		m.result.State = Halted
		return m.pc
	}
	call := m.calls[len(m.calls)-1]
	if inner := m.FrameCount() - int(call.frames) - 1; inner != 0 {
		m.warn(Slip{Kind: UnbalancedReturn, Found: inner})
	}
	m.keepFrames(int(call.frames))
	m.calls = m.calls[:len(m.calls)-1]
	return int(call.site) + 1
}

func (m *Machine) print(n int) {
	for _, value := range slices.Backward(m.popMany(n)) {
		m.options.Output.Print(value)
	}
	m.hadEffect(n * workPerPrint)
}

func (m *Machine) drew(cells image.Rectangle) {
	m.drawn = cells
	m.hadEffect(cells.Dx() * cells.Dy())
}

func (m *Machine) hadEffect(work int) {
	m.work += work
	if m.stopAtEffects {
		m.work = workPerRun
	}
}
