package astnodes

import (
	"strings"

	"parl/diag"
	"parl/lexer"
)

// Block is `{ stmts }`.
type Block struct {
	StmtInfo
	Stmts []Stmt
	Scope *Scope // checked; a function's body also holds the parameters
}

func (n *Block) copy() Node    { return new(*n) }
func (n *Block) walk(w walker) { w.stmts(&n.Stmts) }

// Let is `let name: type = value;`. The full type, with its length, is the symbol's.
type Let struct {
	StmtInfo
	Ident
	Declared TypeName
	Value    Expr // nil if left out
	Init     Init // checked
}

func (n *Let) copy() Node    { return new(*n) }
func (n *Let) walk(w walker) { w.expr(&n.Value) }

// Init says how a let gives its variable a value.
type Init uint8

// The ways to start a variable.
const (
	Copy Init = iota // Value has the variable's type
	Fill             // Value is a List of one element, which goes in every slot; see Let.Filler
	Zero             // Value is nil or an empty List
)

// Filler returns the element that a Fill repeats.
func (n *Let) Filler() Expr { return n.Value.(*List).Elements[0] }

// Assign is `name = value;` or `name[index] = value;`.
type Assign struct {
	StmtInfo
	Ident
	Index      Expr      // nil if the whole variable is assigned
	TargetSpan diag.Span // all that stands before the =
	Value      Expr
}

func (n *Assign) copy() Node { return new(*n) }
func (n *Assign) walk(w walker) {
	w.expr(&n.Index)
	w.expr(&n.Value)
}

// If is `if (cond) then else …`.
type If struct {
	StmtInfo
	Cond Expr
	Then *Block
	Else Stmt // nil, a *Block or an *If
}

func (n *If) copy() Node { return new(*n) }
func (n *If) walk(w walker) {
	w.expr(&n.Cond)
	w.block(&n.Then)
	w.stmt(&n.Else)
}

// While is `while (cond) body`.
type While struct {
	StmtInfo
	Cond Expr
	Body *Block
}

func (n *While) copy() Node { return new(*n) }
func (n *While) walk(w walker) {
	w.expr(&n.Cond)
	w.block(&n.Body)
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

func (n *For) copy() Node { return new(*n) }
func (n *For) walk(w walker) {
	w.stmt(&n.Init)
	w.expr(&n.Cond)
	w.stmt(&n.Step)
	w.block(&n.Body)
}

// Function is `fun name(params) -> result body`.
type Function struct {
	StmtInfo
	Ident
	Params []Param
	Result TypeName
	Body   *Block
}

func (n *Function) copy() Node    { return new(*n) }
func (n *Function) walk(w walker) { w.block(&n.Body) }

// Param is `name: type` in a function's header.
type Param struct {
	Ident
	Declared TypeName
}

// Signature returns the header without `fun` and the name: `(n: int) -> bool`.
func (n *Function) Signature() string {
	var params []string
	for _, param := range n.Params {
		params = append(params, param.Name+": "+param.Declared.Type.String())
	}
	return "(" + strings.Join(params, ", ") + ") -> " + n.Result.Type.String()
}

// Return is `return value;`.
type Return struct {
	StmtInfo
	Value Expr
}

func (n *Return) copy() Node    { return new(*n) }
func (n *Return) walk(w walker) { w.expr(&n.Value) }

// Command is a builtin that makes a statement, such as `__write x, y, c;`.
type Command struct {
	StmtInfo
	Op          lexer.Kind
	ColourFirst bool // checked: `__write c, x, y` or `__write_box c, x1, y1, x2, y2`
	OpSpan      diag.Span
	Name        string // as written, which tells one lexer.DialectCommand from another
	Args        []Expr
}

func (n *Command) copy() Node    { return new(*n) }
func (n *Command) walk(w walker) { w.exprs(&n.Args) }

// CallStmt is `name(args);`: a call whose result is dropped.
type CallStmt struct {
	StmtInfo
	Call Expr
}

func (n *CallStmt) copy() Node    { return new(*n) }
func (n *CallStmt) walk(w walker) { w.expr(&n.Call) }

// BadStmt stands in the place of a statement that has a syntax error.
type BadStmt struct {
	StmtInfo
	Parts   []Stmt // what could still be parsed: the let of a for loop, and a body
	Foreign bool   // the statement belongs to another language, as `import` does
	Scope   *Scope // checked
}

func (n *BadStmt) copy() Node    { return new(*n) }
func (n *BadStmt) walk(w walker) { w.stmts(&n.Parts) }
