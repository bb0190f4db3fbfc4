package parser

// What to tell someone who writes another language's words.
const (
	useLet      = "a variable is declared as `let name: int = …;`"
	useFun      = "a function is declared as `fun name(…) -> int { … }`"
	useElseIf   = "write `else if`"
	useFlag     = "a loop ends only by its condition or by `return`: test a bool in the condition"
	usePixardis = ", or start the file with `// dialect: pixardis`"
)

var foreignWords = map[string]string{
	"var": useLet, "const": useLet, "val": useLet, "auto": useLet, "double": useLet, "color": useLet, "string": useLet,
	"function": useFun, "func": useFun, "fn": useFun, "def": useFun, "void": useFun,
	"elif": useElseIf, "elseif": useElseIf, "elsif": useElseIf,
	"break": useFlag, "continue": "put the rest of the loop's body inside an `if`",
	"do": "use a `while` loop", "loop": "write `while (true) { … }`", "foreach": forShape,
	"switch": "use `if` and `else if`", "match": "use `if` and `else if`",
	"import": "a program is one file", "include": "a program is one file",
	"mod": "the remainder operator is `%`", "div": "`/` on ints drops the fraction",
	"AND": "write `and`", "OR": "write `or`", "xor": "for two bools, write `!=`",

	"__pixel":      "write `__write`" + usePixardis,
	"__pixelr":     "write `__write_box`" + usePixardis,
	"__pixell":     "draw the line with `__write` in a loop" + usePixardis,
	"__write_line": "draw the line with `__write` in a loop" + usePixardis,
	"__random":     "did you mean `__random_int`?",
	"__sleep":      "did you mean `__delay`?",
}

var foreignTypes = map[string]string{
	"integer": "write `int`", "long": "write `int`", "double": "write `float`", "real": "write `float`", "boolean": "write `bool`",
	"number": "write `int` or `float`", "string": "PArL has no strings", "str": "PArL has no strings", "char": "PArL has no characters",
	"void": "every function returns a value; if any will do, write `int` and end with `return 0;`",
	"auto": "types are never inferred: write `int`, `float`, `bool` or `colour`",
}

// foreignPairs are two tokens that make one operator elsewhere.
var foreignPairs = map[string]string{
	"=<": "write `<=`", "=>": "write `>=`", "<>": "write `!=`", "=!": "write `!=`", "===": "write `==`", "!==": "write `!=`",
	"**": "there is no power operator: multiply, or use a loop",
	"<<": "multiply by a power of two", ">>": "divide by a power of two",
	"++": "add 1 in a statement of its own: `n = n + 1;`",
}
