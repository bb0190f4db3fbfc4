// Package parir is where the compiler and the machine meet: the instruction
// table, listings as text, and the bytecode.
//
//	text ──Read──▶ Listing ──Assemble──▶ Program
//	text ◀─Write── Listing ◀──Listing─── Program
//
// A Listing is a slice of instructions that still name their labels. A Program
// is the same code with addresses resolved, ready for the machine.
package parir

// Op is an operation. One mnemonic may spell several, told apart by the operand.
type Op uint8

// The operations.
const (
	Nop Op = iota
	Label
	Push
	PushColour
	PushLabel
	PushPC
	PushLevel
	PushSlot
	PushIndexed
	PushArray
	Store
	StoreArray
	Drop
	Dup
	DupArray
	Add
	Sub
	Mul
	Div
	Mod
	Max
	Min
	Less
	LessEqual
	Greater
	GreaterEqual
	Equal
	NotEqual
	And
	Or
	Not
	Inc
	Dec
	Random
	Jump
	JumpIf
	Call
	Return
	ReturnArray
	Halt
	OpenFrame
	Alloc
	CloseFrame
	Write
	WriteBox
	Clear
	Read
	Width
	Height
	Delay
	Print
	PrintArray

	// PArIR cannot spell the rest. They stand for instructions of other formats.

	JumpIfSwapped
	PushArrayInOrder
	ReturnArrayInOrder
	DupMore
	DivWhole

	OpCount
)

// Operand is the form of what follows a mnemonic.
type Operand uint8

// The operand forms.
const (
	NoOperand      Operand = iota
	NumberOperand          // -0.5
	ColourOperand          // #ff8000
	LabelOperand           // .name
	OffsetOperand          // #PC+4
	LevelOperand           // ^1
	SlotOperand            // [0:1]
	IndexedOperand         // +[0:1]
)

// Info is a row of the instruction table.
type Info struct {
	Mnemonic string
	Alias    string // a second spelling, which is read but never written
	Operand  Operand
	// Pops and Pushes count the values that the operation always takes and
	// leaves. One that takes a count n moves n more.
	Pops, Pushes int
	Effect       string // for the manual; the first value popped is the top of the stack
}

const callEffect = "pops an address, n; pops n arguments into a new frame, from slot 0; continues there"

var table = [OpCount]Info{
	Nop:          {"nop", "", NoOperand, 0, 0, "does nothing"},
	Label:        {"", "", LabelOperand, 0, 0, "names a place; takes an address and does nothing"},
	Push:         {"push", "", NumberOperand, 0, 1, "pushes the number"},
	PushColour:   {"push", "", ColourOperand, 0, 1, "pushes the colour as a number"},
	PushLabel:    {"push", "", LabelOperand, 0, 1, "pushes the address that follows the label"},
	PushPC:       {"push", "", OffsetOperand, 0, 1, "pushes its own address plus the offset"},
	PushLevel:    {"push", "", LevelOperand, 0, 1, "pushes the level of the frame that is d above the bottom one"},
	PushSlot:     {"push", "", SlotOperand, 0, 1, "pushes slot i of the frame at level l"},
	PushIndexed:  {"push", "", IndexedOperand, 1, 1, "pops k; pushes slot i+k"},
	PushArray:    {"pusha", "", SlotOperand, 1, 0, "pops n; pushes n slots from i upwards, the last on top"},
	Store:        {"st", "", NoOperand, 3, 0, "pops l, i, v; puts v in slot i of the frame at level l"},
	StoreArray:   {"sta", "", NoOperand, 3, 0, "pops l, i, n; pops n values into the slots from i upwards"},
	Drop:         {"drop", "pop", NoOperand, 1, 0, "pops a value and forgets it"},
	Dup:          {"dup", "", NoOperand, 1, 2, "pushes a copy of the top value"},
	DupArray:     {"dupa", "", NoOperand, 2, 0, "pops v, n; pushes n copies of v"},
	Add:          {"add", "", NoOperand, 2, 1, "pops a, b; pushes a + b"},
	Sub:          {"sub", "", NoOperand, 2, 1, "pops a, b; pushes a − b"},
	Mul:          {"mul", "", NoOperand, 2, 1, "pops a, b; pushes a × b"},
	Div:          {"div", "", NoOperand, 2, 1, "pops a, b; pushes a ÷ b, fraction included"},
	Mod:          {"mod", "", NoOperand, 2, 1, "pops a, b; pushes the remainder of a ÷ b, with the sign of a"},
	Max:          {"max", "", NoOperand, 2, 1, "pops a, b; pushes the greater"},
	Min:          {"min", "", NoOperand, 2, 1, "pops a, b; pushes the lesser"},
	Less:         {"lt", "", NoOperand, 2, 1, "pops a, b; pushes 1 if a < b, else 0"},
	LessEqual:    {"le", "", NoOperand, 2, 1, "pops a, b; pushes 1 if a ≤ b, else 0"},
	Greater:      {"gt", "", NoOperand, 2, 1, "pops a, b; pushes 1 if a > b, else 0"},
	GreaterEqual: {"ge", "", NoOperand, 2, 1, "pops a, b; pushes 1 if a ≥ b, else 0"},
	Equal:        {"eq", "", NoOperand, 2, 1, "pops a, b; pushes 1 if a = b, else 0"},
	NotEqual:     {"neq", "", NoOperand, 2, 1, "pops a, b; pushes 1 if a ≠ b, else 0"},
	And:          {"and", "", NoOperand, 2, 1, "pops a, b; pushes 1 if both are 1, else 0"},
	Or:           {"or", "", NoOperand, 2, 1, "pops a, b; pushes 1 if either is 1, else 0"},
	Not:          {"not", "", NoOperand, 1, 1, "pops a; pushes 0 if it is 1, else 1"},
	Inc:          {"inc", "", NoOperand, 1, 1, "pops a; pushes a + 1"},
	Dec:          {"dec", "", NoOperand, 1, 1, "pops a; pushes a − 1"},
	Random:       {"irnd", "", NoOperand, 1, 1, "pops n; pushes a random whole number below n, or 0 if n < 1"},
	Jump:         {"jmp", "", NoOperand, 1, 0, "pops an address and continues there"},
	JumpIf:       {"cjmp", "cjmp2", NoOperand, 2, 0, "pops an address, c; continues there unless c is 0"},
	Call:         {"call", "", NoOperand, 2, 0, callEffect},
	Return:       {"ret", "", NoOperand, 0, 0, "closes the frame of the call and continues after the call"},
	ReturnArray:  {"reta", "", NoOperand, 1, 0, "pops n; turns the top n values round; returns"},
	Halt:         {"halt", "", NoOperand, 0, 0, "stops the program"},
	OpenFrame:    {"oframe", "", NoOperand, 1, 0, "pops n; opens a frame with n slots"},
	Alloc:        {"alloc", "", NoOperand, 1, 0, "pops n; gives the top frame n more slots"},
	CloseFrame:   {"cframe", "", NoOperand, 0, 0, "closes the top frame"},
	Write:        {"write", "pixel", NoOperand, 3, 0, "pops x, y, c; colours a pixel"},
	WriteBox:     {"writebox", "pixelr", NoOperand, 5, 0, "pops x, y, w, h, c; colours a box from its bottom left"},
	Clear:        {"clear", "", NoOperand, 1, 0, "pops c; colours the whole display"},
	Read:         {"read", "", NoOperand, 2, 1, "pops x, y; pushes the colour there, or 0 off the display"},
	Width:        {"width", "", NoOperand, 0, 1, "pushes the width of the display"},
	Height:       {"height", "", NoOperand, 0, 1, "pushes the height of the display"},
	Delay:        {"delay", "", NoOperand, 1, 0, "pops t; shows the picture and waits t milliseconds"},
	Print:        {"print", "", NoOperand, 1, 0, "pops a value and prints it"},
	PrintArray:   {"printa", "", NoOperand, 1, 0, "pops n; pops n values and prints each"},

	JumpIfSwapped:      {"cjmp", "", NoOperand, 2, 0, "pops c, an address; continues there unless c is 0"},
	PushArrayInOrder:   {"pusha", "", SlotOperand, 1, 0, "pops n; pushes n slots down to i, the first on top"},
	ReturnArrayInOrder: {"reta", "", NoOperand, 1, 0, "pops n; returns"},
	DupMore:            {"dupa", "", NoOperand, 1, 0, "pops n; pushes n more copies of the top value"},
	DivWhole:           {"div", "", NoOperand, 2, 1, "pops a, b; pushes a ÷ b without its fraction"},
}

// Info returns the operation's row of the instruction table.
func (op Op) Info() *Info { return &table[op] }

// String returns the mnemonic.
func (op Op) String() string { return table[op].Mnemonic }

// InPArIR reports whether the operation belongs to PArIR itself, and not to another format.
func (op Op) InPArIR() bool { return op < JumpIfSwapped }

// Draws reports whether the operation changes the display.
func (op Op) Draws() bool { return op == Write || op == WriteBox || op == Clear }
