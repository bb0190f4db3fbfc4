package lexer

import (
	"strings"

	"parl/diag"
)

// Token is one word of a program. Its text is source.Slice(token.Span).
type Token struct {
	Kind Kind
	Span diag.Span
}

// Kind says what sort of word a token is.
type Kind uint8

// The kinds of token.
const (
	Invalid Kind = iota // text that the lexer has reported as an error
	EOF
	Space   // never leaves the lexer
	Comment // kept beside the tokens, not among them

	Name
	IntLiteral
	FloatLiteral
	ColourLiteral

	// The keywords run from Let to Colour.
	Let
	Fun
	Return
	If
	Else
	For
	While
	As
	And
	Or
	Not
	True
	False
	Int
	Float
	Bool
	Colour

	// The builtins run from Width to DialectCommand.
	Width
	Height
	RandomInt
	Read
	Print
	Delay
	Clear
	Write
	WriteBox
	UnknownBuiltin // any other __name: a dialect may respell it, or the parser explains it
	DialectCommand // what a dialect makes of a __name that it will lower in the tree

	Plus
	Minus
	Star
	Slash
	Percent
	Less
	Greater
	LessEqual
	GreaterEqual
	Equal
	NotEqual
	AmpAmp // not PArL, like the next two: a dialect may respell it, or the parser explains it
	BarBar
	Bang

	Assign
	Arrow
	Colon
	Semicolon
	Comma
	LeftParen
	RightParen
	LeftBracket
	RightBracket
	LeftBrace
	RightBrace

	// KindCount is the size of a table that is indexed by Kind.
	KindCount
)

// kindTexts spells each kind, or describes it if its text varies.
var kindTexts = [KindCount]string{
	Invalid:       "invalid",
	EOF:           "end of file",
	Space:         "space",
	Comment:       "comment",
	Name:          "name",
	IntLiteral:    "int literal",
	FloatLiteral:  "float literal",
	ColourLiteral: "colour literal",

	Let:    "let",
	Fun:    "fun",
	Return: "return",
	If:     "if",
	Else:   "else",
	For:    "for",
	While:  "while",
	As:     "as",
	And:    "and",
	Or:     "or",
	Not:    "not",
	True:   "true",
	False:  "false",
	Int:    "int",
	Float:  "float",
	Bool:   "bool",
	Colour: "colour",

	Width:          "__width",
	Height:         "__height",
	RandomInt:      "__random_int",
	Read:           "__read",
	Print:          "__print",
	Delay:          "__delay",
	Clear:          "__clear",
	Write:          "__write",
	WriteBox:       "__write_box",
	UnknownBuiltin: "unknown builtin",
	DialectCommand: "dialect command",

	Plus:         "+",
	Minus:        "-",
	Star:         "*",
	Slash:        "/",
	Percent:      "%",
	Less:         "<",
	Greater:      ">",
	LessEqual:    "<=",
	GreaterEqual: ">=",
	Equal:        "==",
	NotEqual:     "!=",
	AmpAmp:       "&&",
	BarBar:       "||",
	Bang:         "!",

	Assign:       "=",
	Arrow:        "->",
	Colon:        ":",
	Semicolon:    ";",
	Comma:        ",",
	LeftParen:    "(",
	RightParen:   ")",
	LeftBracket:  "[",
	RightBracket: "]",
	LeftBrace:    "{",
	RightBrace:   "}",
}

// String returns the usual spelling of a kind, or a description if its text varies.
func (k Kind) String() string { return kindTexts[k] }

// Name returns the name of a kind in a table of tokens. For the most part that is
// the name of the state that accepts it.
func (k Kind) Name() string {
	switch {
	case k.IsKeyword():
		return "keyword"
	case k.IsBuiltin():
		return "builtin"
	case k <= Comment:
		return strings.ReplaceAll(k.String(), " ", "_")
	}
	state := Start
	for state.Accepts() != k {
		state++
	}
	return state.String()
}

// IsKeyword reports whether k is a reserved word other than a builtin.
func (k Kind) IsKeyword() bool { return Let <= k && k <= Colour }

// IsBuiltin reports whether k is a word that starts with two underscores.
func (k Kind) IsBuiltin() bool { return Width <= k && k <= DialectCommand }
