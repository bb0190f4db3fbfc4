package astnodes

import (
	"parl/diag"
	"parl/lexer"
)

// Block is `{ stmts }`.
type Block struct {
	StmtInfo
	Stmts []Stmt
	Scope *Scope // checked; a function's body also holds the parameters
}

// Let is `let name: type = value;`. The full type, with its length, is the symbol's.
type Let struct {
	StmtInfo
	Ident
	Declared TypeName
	Value    Expr // nil if left out
	Init     Init // checked
}

// Init says how a let gives its variable a value.
type Init uint8

// The ways to start a variable.
const (
	Copy Init = iota // Value has the variable's type
	Fill             // Value is a List of one element, which goes in every slot; see Let.Filler
	Zero             // Value is nil or an empty List
)

// Filler returns the element that a Fill repeats.
func (l *Let) Filler() Expr { return l.Value.(*List).Elements[0] }

// Assign is `name = value;` or `name[index] = value;`.
type Assign struct {
	StmtInfo
	Ident
	Index      Expr      // nil if the whole variable is assigned
	TargetSpan diag.Span // all that stands before the =
	Value      Expr
}

// If is `if (cond) then else …`.
type If struct {
	StmtInfo
	Cond Expr
	Then *Block
	Else Stmt // nil, a *Block or an *If
}

// While is `while (cond) body`.
type While struct {
	StmtInfo
	Cond Expr
	Body *Block
}

// For is `for (init; cond; step) body`.
type For struct {
	StmtInfo
	Init  Stmt // nil, a *Let or an *Assign
	Cond  Expr
	Step  Stmt // nil or an *Assign
	Body  *Block
	Scope *Scope // checked: the header's scope, which encloses the body's
}

// Function is `fun name(params) -> result body`.
type Function struct {
	StmtInfo
	Ident
	Params []Param
	Result TypeName
	Body   *Block
}

// Param is `name: type` in a function's header.
type Param struct {
	Ident
	Declared TypeName
}

// Signature returns the header without `fun` and the name: `(n: int) -> bool`.
func (f *Function) Signature() string {
	text := []byte("(")
	for i, param := range f.Params {
		if i > 0 {
			text = append(text, ", "...)
		}
		text = append(text, param.Name+": "+param.Declared.Type.String()...)
	}
	return string(text) + ") -> " + f.Result.Type.String()
}

// Return is `return value;`.
type Return struct {
	StmtInfo
	Value Expr
}

// Command is a builtin that makes a statement, such as `__write x, y, c;`.
type Command struct {
	StmtInfo
	Op          lexer.Kind
	ColourFirst bool // checked: `__write c, x, y` or `__write_box c, x1, y1, x2, y2`
	OpSpan      diag.Span
	Name        string // as written, which is all that tells one lexer.DialectCommand from another
	Args        []Expr
}

// CallStmt is `name(args);`: a call whose result is dropped.
type CallStmt struct {
	StmtInfo
	Call Expr
}
