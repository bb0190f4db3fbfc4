package astnodes

import (
	"strings"

	"parl/lexer"
	"parl/parir"
)

// BuiltinInfo is a row of the table of builtins.
type BuiltinInfo struct {
	Params      BuiltinParams
	ColourFirst BuiltinParams // a second order of the arguments, or nil
	Result      Type          // unknown for a command, which has no value
	Instruction parir.Op      // pops the arguments from the first to the last
	Description string
}

// BuiltinParams lists what a builtin takes. An unknown type takes anything.
type BuiltinParams []struct {
	Name string
	Type Type
}

// Builtins is the table of builtins. It is nil for every other kind of token.
var Builtins = [lexer.KindCount]*BuiltinInfo{
	lexer.Width: {
		Result:      IntType,
		Instruction: parir.Width,
		Description: "The width of the display, in pixels.",
	},
	lexer.Height: {
		Result:      IntType,
		Instruction: parir.Height,
		Description: "The height of the display, in pixels.",
	},
	lexer.RandomInt: {
		Params:      BuiltinParams{{"n", IntType}},
		Result:      IntType,
		Instruction: parir.Random,
		Description: "A random int from 0 to n - 1, or 0 if n is less than 1.",
	},
	lexer.Read: {
		Params:      BuiltinParams{{"x", IntType}, {"y", IntType}},
		Result:      ColourType,
		Instruction: parir.Read,
		Description: "The colour of a pixel, or black outside the display.",
	},
	lexer.Print: {
		Params:      BuiltinParams{{"value", UnknownType}},
		Instruction: parir.Print,
		Description: "Prints a value of any type.",
	},
	lexer.Delay: {
		Params:      BuiltinParams{{"ms", IntType}},
		Instruction: parir.Delay,
		Description: "Shows the picture, and waits for some milliseconds.",
	},
	lexer.Clear: {
		Params:      BuiltinParams{{"c", ColourType}},
		Instruction: parir.Clear,
		Description: "Fills the display with a colour.",
	},
	lexer.Write: {
		Params:      BuiltinParams{{"x", IntType}, {"y", IntType}, {"c", ColourType}},
		ColourFirst: BuiltinParams{{"c", ColourType}, {"x", IntType}, {"y", IntType}},
		Instruction: parir.Write,
		Description: "Colours a pixel. The origin is the bottom left corner.",
	},
	lexer.WriteBox: {
		Params: BuiltinParams{
			{"x", IntType}, {"y", IntType}, {"w", IntType}, {"h", IntType}, {"c", ColourType},
		},
		ColourFirst: BuiltinParams{
			{"c", ColourType}, {"x1", IntType}, {"y1", IntType}, {"x2", IntType}, {"y2", IntType},
		},
		Instruction: parir.WriteBox,
		Description: "Fills a box, given its bottom left corner and its size. " +
			"With the colour first, it takes two opposite corners.",
	},
}

// HasValue reports whether a token is a builtin that makes an expression.
func HasValue(kind lexer.Kind) bool {
	return Builtins[kind] != nil && Builtins[kind].Result.IsKnown()
}

// IsCommand reports whether a token is a builtin that makes a statement.
func IsCommand(kind lexer.Kind) bool {
	return Builtins[kind] != nil && !HasValue(kind) || kind == lexer.DialectCommand
}

// String lists the names, as in "x, y, c".
func (params BuiltinParams) String() string {
	var names []string
	for _, param := range params {
		names = append(names, param.Name)
	}
	return strings.Join(names, ", ")
}
