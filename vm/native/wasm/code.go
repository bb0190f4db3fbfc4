// Package wasm writes the binary format of WebAssembly: as much of it as the native engine uses.
package wasm

import (
	"encoding/binary"
	"math"
)

// Type is the type of a value.
type Type byte

// The types, and the result of a block that has none.
const (
	I32  Type = 0x7f
	I64  Type = 0x7e
	F64  Type = 0x7c
	Void Type = 0x40
)

// Op is an opcode.
type Op byte

// The opcodes, under the names that the specification gives them. U and S mean unsigned and signed.
const (
	Unreachable Op = 0x00
	Block       Op = 0x02
	Loop        Op = 0x03
	If          Op = 0x04
	Else        Op = 0x05
	End         Op = 0x0b
	Br          Op = 0x0c
	BrIf        Op = 0x0d
	Return      Op = 0x0f
	Call        Op = 0x10
	Drop        Op = 0x1a
	Select      Op = 0x1b
	LocalGet    Op = 0x20
	LocalSet    Op = 0x21
	LocalTee    Op = 0x22
	GlobalGet   Op = 0x23
	GlobalSet   Op = 0x24

	I32Load    Op = 0x28
	I64Load    Op = 0x29
	F64Load    Op = 0x2b
	I64Load32U Op = 0x35
	I32Store   Op = 0x36
	I64Store   Op = 0x37
	F64Store   Op = 0x39
	I64Store32 Op = 0x3e

	I32Eqz Op = 0x45
	I32Eq  Op = 0x46
	I32Ne  Op = 0x47
	I32LtS Op = 0x48
	I32LtU Op = 0x49
	I32GtU Op = 0x4b
	I32GeU Op = 0x4f
	I64Eqz Op = 0x50
	I64Eq  Op = 0x51
	I64Ne  Op = 0x52
	I64LtS Op = 0x53
	I64GtS Op = 0x55
	I64GtU Op = 0x56
	I64LeS Op = 0x57
	I64LeU Op = 0x58
	I64GeS Op = 0x59
	F64Eq  Op = 0x61
	F64Ne  Op = 0x62
	F64Lt  Op = 0x63
	F64Gt  Op = 0x64
	F64Le  Op = 0x65
	F64Ge  Op = 0x66

	I32Add  Op = 0x6a
	I32Sub  Op = 0x6b
	I32Mul  Op = 0x6c
	I32And  Op = 0x71
	I32Or   Op = 0x72
	I32Shl  Op = 0x74
	I32ShrU Op = 0x76
	I64Add  Op = 0x7c
	I64Sub  Op = 0x7d
	I64Mul  Op = 0x7e
	I64DivS Op = 0x7f
	I64DivU Op = 0x80
	I64RemS Op = 0x81
	I64RemU Op = 0x82
	I64And  Op = 0x83
	I64Or   Op = 0x84
	I64ShrS Op = 0x87
	I64ShrU Op = 0x88

	F64Abs      Op = 0x99
	F64Floor    Op = 0x9c
	F64Trunc    Op = 0x9d
	F64Add      Op = 0xa0
	F64Sub      Op = 0xa1
	F64Mul      Op = 0xa2
	F64Div      Op = 0xa3
	F64Min      Op = 0xa4
	F64Max      Op = 0xa5
	F64Copysign Op = 0xa6

	I32WrapI64        Op = 0xa7
	I64ExtendI32U     Op = 0xad
	I64TruncF64S      Op = 0xb0
	F64ConvertI32S    Op = 0xb7
	F64ConvertI64S    Op = 0xb9
	I64ReinterpretF64 Op = 0xbd
	F64ReinterpretI64 Op = 0xbf
)

// Code is a sequence of instructions. Its methods append to it, and can be chained.
type Code struct{ Bytes []byte }

// Do appends instructions that have no immediate.
func (c *Code) Do(ops ...Op) *Code {
	for _, op := range ops {
		c.Bytes = append(c.Bytes, byte(op))
	}
	return c
}

// With appends an instruction whose immediate is an index.
func (c *Code) With(op Op, index int) *Code {
	c.Bytes = appendUnsigned(append(c.Bytes, byte(op)), index)
	return c
}

// Get appends local.get.
func (c *Code) Get(local int) *Code { return c.With(LocalGet, local) }

// Set appends local.set.
func (c *Code) Set(local int) *Code { return c.With(LocalSet, local) }

// Open starts a block, a loop or an if.
func (c *Code) Open(op Op, result Type) *Code {
	c.Bytes = append(c.Bytes, byte(op), byte(result))
	return c
}

// BrTable appends a branch to the label that an index picks. An index past the end picks the last.
func (c *Code) BrTable(labels []int) *Code {
	c.With(0x0e, len(labels)-1)
	for _, label := range labels {
		c.Bytes = appendUnsigned(c.Bytes, label)
	}
	return c
}

// Memory appends a load or a store at an offset from the address on the stack.
func (c *Code) Memory(op Op, offset int) *Code {
	c.Bytes = appendUnsigned(append(c.Bytes, byte(op), 0), offset)
	return c
}

// When appends an if, around the code that body appends.
func (c *Code) When(body func()) *Code {
	c.Open(If, Void)
	body()
	return c.Do(End)
}

// While appends a loop, from the code that test and body append.
func (c *Code) While(test, body func()) *Code {
	c.Open(Loop, Void)
	test()
	return c.When(func() {
		body()
		c.With(Br, 1)
	}).Do(End)
}

// Advance appends code that adds to a local of type I32.
func (c *Code) Advance(local, by int) *Code { return c.Get(local).I32(by).Do(I32Add).Set(local) }

// TruncateSaturating appends i64.trunc_sat_f64_s, which never traps.
func (c *Code) TruncateSaturating() *Code { return c.Do(0xfc, 6) }

// MemorySize appends memory.size, which gives a number of pages.
func (c *Code) MemorySize() *Code { return c.Do(0x3f, 0) }

// MemoryGrow appends memory.grow, which takes a number of pages and gives -1 if it fails.
func (c *Code) MemoryGrow() *Code { return c.Do(0x40, 0) }

// MemoryCopy appends memory.copy, which takes a destination, a source and a size.
func (c *Code) MemoryCopy() *Code { return c.Do(0xfc, 10, 0, 0) }

// MemoryFill appends memory.fill, which takes a destination, a byte and a size.
func (c *Code) MemoryFill() *Code { return c.Do(0xfc, 11, 0) }

// I32 appends i32.const.
func (c *Code) I32(n int) *Code {
	c.Bytes = appendSigned(append(c.Bytes, 0x41), int64(int32(n)))
	return c
}

// I64 appends i64.const.
func (c *Code) I64(n int64) *Code {
	c.Bytes = appendSigned(append(c.Bytes, 0x42), n)
	return c
}

// F64 appends f64.const.
func (c *Code) F64(v float64) *Code {
	c.Bytes = binary.LittleEndian.AppendUint64(append(c.Bytes, 0x44), math.Float64bits(v))
	return c
}

// Const appends a constant of any type.
func (c *Code) Const(t Type, v float64) *Code {
	switch t {
	case I32:
		return c.I32(int(v))
	case I64:
		return c.I64(int64(v))
	}
	return c.F64(v)
}

func appendUnsigned(bytes []byte, n int) []byte { return binary.AppendUvarint(bytes, uint64(n)) }

// appendSigned writes signed LEB128, which is not the zigzag code of binary.AppendVarint.
func appendSigned(bytes []byte, n int64) []byte {
	for n < -64 || n > 63 {
		bytes, n = append(bytes, byte(n)|0x80), n>>7
	}
	return append(bytes, byte(n)&0x7f)
}
