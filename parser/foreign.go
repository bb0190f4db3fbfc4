package parser

import (
	"parl/diag"
)

// advice is what to tell someone who writes another language's word.
type advice struct {
	help string
	word string // PArL's word for the same thing, if it has one
}

const (
	useLet       = "a variable is declared as `let name: int = …;`"
	useFun       = "a function is declared as `fun name(…) -> int { … }`"
	useElseIf    = "the next test of an `if` starts `else if (…)`"
	useIf        = "use `if` and `else if`"
	useFor       = "a `for` loop is written `for (let i: int = 0; i < n; i = i + 1) { … }`"
	oneFile      = "a program is one file"
	noRecords    = "the only compound type is the array: keep an array for each field"
	inPixardis   = "the `pixardis` dialect has it"
	alwaysResult = "every function returns a value"
	allTypes     = "the types are `int`, `float`, `bool` and `colour`"
)

var foreignWords = map[string]advice{
	"var":      {useLet, "let"},
	"const":    {useLet, "let"},
	"val":      {useLet, "let"},
	"auto":     {useLet, "let"},
	"double":   {help: useLet},
	"color":    {help: useLet},
	"string":   {help: useLet},
	"function": {useFun, "fun"},
	"func":     {useFun, "fun"},
	"fn":       {useFun, "fun"},
	"def":      {useFun, "fun"},
	"void":     {help: useFun},
	"elif":     {useElseIf, "else if"},
	"elseif":   {useElseIf, "else if"},
	"elsif":    {useElseIf, "else if"},
	"break":    {help: "a loop ends by its condition or by `return`: make it test a bool"},
	"continue": {help: "put the rest of the loop's body inside an `if`"},
	"do":       {help: "use a `while` loop"},
	"loop":     {"an endless loop is `while (true) { … }`", "while (true)"},
	"foreach":  {help: useFor},

	"mod": {"the remainder operator is `%`", "%"},
	"div": {"`/` on ints drops the fraction", "/"},
	"AND": {"keywords are in small letters", "and"},
	"OR":  {"keywords are in small letters", "or"},
	"xor": {"`!=` tells whether two bools differ", "!="},

	"__pixel":      {inPixardis, "__write"},
	"__pixelr":     {inPixardis, "__write_box"},
	"__pixell":     {help: "draw the line in a loop; " + inPixardis},
	"__write_line": {help: "draw the line in a loop; " + inPixardis},
	"__random":     {"`__random_int` gives a random int", "__random_int"},
	"__sleep":      {"`__delay` waits", "__delay"},
}

// foreignStatements are words after which nothing in the statement is likely to be PArL.
var foreignStatements = map[string]string{
	"switch":  useIf,
	"match":   useIf,
	"struct":  noRecords,
	"class":   noRecords,
	"enum":    "give each value a `let` of its own",
	"import":  oneFile,
	"include": oneFile,
	"using":   oneFile,
}

var foreignTypes = map[string]advice{
	"integer": {allTypes, "int"},
	"long":    {allTypes, "int"},
	"double":  {allTypes, "float"},
	"real":    {allTypes, "float"},
	"boolean": {allTypes, "bool"},
	"number":  {help: allTypes},
	"string":  {help: "PArL has no strings"},
	"str":     {help: "PArL has no strings"},
	"char":    {help: "PArL has no characters"},
	"void":    {help: alwaysResult + ", if only an int that nobody reads"},
	"auto":    {help: "types are never inferred: " + allTypes},
}

// foreignPairs are two tokens that make one operator elsewhere.
var foreignPairs = map[string]advice{
	"=<":  {word: "<="},
	"=>":  {word: ">="},
	"<>":  {word: "!="},
	"=!":  {word: "!="},
	"===": {word: "=="},
	"!==": {word: "!="},
	"**":  {help: "there is no power operator: multiply, or use a loop"},
	"<<":  {help: "multiply by a power of two"},
	">>":  {help: "divide by a power of two"},
	"++":  {help: "add 1 in a statement of its own, as in `n = n + 1;`"},
}

// advise gives advice about the word that an error points at.
func (p *parser) advise(err *diag.Diagnostic, advice advice) *diag.Diagnostic {
	if advice.word != "" {
		err.Guess("write `"+advice.word+"`", p.source.ReplaceWord(err.Span, advice.word))
	}
	return err.Helpf("%s", advice.help)
}

// foreignOperator words the error for an operator that PArL lacks, or spells in another way.
func (p *parser) foreignOperator(span diag.Span, advice advice) *diag.Diagnostic {
	err := p.errorf(span, "PArL has no `%s` operator", p.source.Quote(span))
	if advice.word == "" {
		return err.Helpf("%s", advice.help)
	}
	return err.Helpf("write `%s`", advice.word).WithEdits(p.source.ReplaceWord(span, advice.word))
}

// didYouMean offers another word for the one that an error points at.
func didYouMean(err *diag.Diagnostic, word string) *diag.Diagnostic {
	return err.Guess("did you mean `"+word+"`?", diag.Replace(err.Span, word))
}
