// Package features names the parts of PArL's grammar that a compiler may lack.
// It finds them in a program, has a tiny program for each, and can spell some of them in other ways.
package features

// Feature is a part of the language, under the name by which messages and cases know it.
type Feature string

// The features.
const (
	Print        Feature = "__print"
	Let          Feature = "let"
	Assignment   Feature = "assignment"
	LineComment  Feature = "line comment"
	BlockComment Feature = "block comment"
	Float        Feature = "float"
	Colour       Feature = "colour literal"
	ColourType   Feature = "colour"
	Brackets     Feature = "brackets"

	Negation  Feature = "unary minus"
	Add       Feature = "+"
	Subtract  Feature = "-"
	Multiply  Feature = "*"
	Divide    Feature = "/"
	Remainder Feature = "%"
	Less      Feature = "<"
	Greater   Feature = ">"
	AtMost    Feature = "<="
	AtLeast   Feature = ">="
	Equal     Feature = "=="
	NotEqual  Feature = "!="

	BoolLiteral Feature = "bool literal"
	BoolType    Feature = "bool"
	And         Feature = "and"
	Or          Feature = "or"
	Not         Feature = "not"
	Cast        Feature = "as"

	Width    Feature = "__width"
	Height   Feature = "__height"
	Random   Feature = "__random_int"
	Delay    Feature = "__delay"
	Write    Feature = "__write"
	WriteBox Feature = "__write_box"
	Clear    Feature = "__clear"
	Read     Feature = "__read"

	If              Feature = "if"
	Else            Feature = "else"
	While           Feature = "while"
	For             Feature = "for"
	ForWithoutStart Feature = "for without a start"
	ForWithoutStep  Feature = "for without a step"
	BareBlock       Feature = "bare block"
	EmptyBlock      Feature = "empty block"
	Shadowing       Feature = "shadowing"

	Function     Feature = "function"
	NoParameters Feature = "function without parameters"
	EarlyCall    Feature = "call before the declaration"

	UnsizedList       Feature = "array without a size"
	SizedList         Feature = "array with a size and a list"
	Fill              Feature = "array filled with one value"
	Array             Feature = "array"
	ElementAssignment Feature = "assignment to an element"
	ArrayAssignment   Feature = "assignment of an array"
	ArrayPrint        Feature = "__print of an array"
	ArrayParameter    Feature = "array parameter"
	ArrayResult       Feature = "array result"
)

// samples holds the least program that uses each feature. As far as it can, it uses only the ones above it.
var samples = []struct {
	feature Feature
	program string
}{
	{Print, "__print 7;"},
	{Let, "let x: int = 7; __print x;"},
	{Assignment, "let x: int = 7; x = 8; __print x;"},
	{LineComment, "// seven\n__print 7;"},
	{BlockComment, "/* seven */ __print 7;"},
	{Float, "let x: float = 2.5; __print x;"},
	{Colour, "__write 0, 0, #000000;"},
	{ColourType, "let c: colour = #ff8000; __print 7;"},
	{Brackets, "__print (7);"},
	{Negation, "__print -7;"},
	{Add, "__print 7 + 2;"},
	{Subtract, "__print 7 - 2;"},
	{Multiply, "__print 7 * 2;"},
	{Divide, "__print 8 / 2;"},
	{Remainder, "__print 7 % 4;"},
	{Less, "__print 1 < 2; __print 2 < 2;"},
	{Greater, "__print 2 > 1; __print 2 > 2;"},
	{AtMost, "__print 2 <= 2; __print 3 <= 2;"},
	{AtLeast, "__print 2 >= 2; __print 2 >= 3;"},
	{Equal, "__print 2 == 2; __print 2 == 3;"},
	{NotEqual, "__print 2 != 2; __print 2 != 3;"},
	{BoolLiteral, "__print true; __print false;"},
	{BoolType, "let b: bool = true; __print b;"},
	{And, "__print true and true; __print true and false;"},
	{Or, "__print false or true; __print false or false;"},
	{Not, "__print not true;"},
	{Cast, "let x: int = 7; __print x as float;"},
	{Width, "__print __width;"},
	{Height, "__print __height;"},
	{Random, "let x: int = __random_int 7; __print 7;"},
	{Delay, "__delay 7;"},
	{Write, "__write 1, 2, #ff8000;"},
	{WriteBox, "__write_box 1, 2, 3, 4, #ff8000;"},
	{Clear, "__clear #ff8000;"},
	{Read, "__write 1, 2, #ff8000; let c: colour = __read 1, 2; __write 3, 4, c;"},
	{If, "if (1 < 2) { __print 1; } if (2 < 1) { __print 2; } __print 3;"},
	{Else, "if (2 < 1) { __print 1; } else { __print 2; } if (1 < 2) { __print 3; } else { __print 4; }"},
	{While, "let i: int = 0; while (i < 2) { __print i; i = i + 1; } __print 7;"},
	{For, "for (let i: int = 0; i < 2; i = i + 1) { __print i; } __print 7;"},
	{ForWithoutStart, "let i: int = 0; for (; i < 2; i = i + 1) { __print i; }"},
	{ForWithoutStep, "for (let i: int = 0; i < 2;) { __print i; i = i + 1; }"},
	{BareBlock, "{ __print 7; }"},
	{EmptyBlock, "if (1 < 2) { } __print 7;"},
	{Shadowing, "let x: int = 7; if (1 < 2) { let x: int = 8; __print x; } __print x;"},
	{Function, "fun same(n: int) -> int { return n; } __print same(7);"},
	{NoParameters, "fun seven() -> int { return 7; } __print seven();"},
	{EarlyCall, "__print same(7); fun same(n: int) -> int { return n; }"},
	{UnsizedList, "let a: int[] = [7, 7]; __print 7;"},
	{SizedList, "let a: int[2] = [7, 7]; __print 7;"},
	{Fill, "let a: int[2] = [7]; __print a[1];"},
	{Array, "let a: int[] = [7, 8]; __print a[1];"},
	{ElementAssignment, "let a: int[] = [7, 7]; a[1] = 8; __print a[1];"},
	{ArrayAssignment, "let a: int[] = [7, 7]; let b: int[] = [8, 8]; a = b; __print a[1];"},
	{ArrayPrint, "let a: int[] = [7, 7]; __print a;"},
	{ArrayParameter, "fun last(a: int[2]) -> int { return a[1]; } let b: int[] = [7, 7]; __print last(b);"},
	{ArrayResult, "fun make(n: int) -> int[2] { let a: int[] = [7, 7]; return a; }\n" +
		"fun last(a: int[2]) -> int { return a[1]; } __print last(make(1));"},
}

// All returns every feature, the more basic ones first.
func All() []Feature {
	all := make([]Feature, len(samples))
	for i, sample := range samples {
		all[i] = sample.feature
	}
	return all
}

// Sample returns a tiny valid program that uses the feature, or "" if there is no such feature.
func (f Feature) Sample() string {
	for _, sample := range samples {
		if sample.feature == f {
			return sample.program + "\n"
		}
	}
	return ""
}
