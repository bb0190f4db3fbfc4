// Package compiler is the pipeline, and the one entry point that every front end
// calls. Each function runs the stages up to its own:
//
//	Scan → Parse → Check → Compile → Build
//
// Between the stages run transformers: those of the dialect, and then those of
// the optimiser. The stages themselves know nothing of either.
//
// The error of a rejected program is a diag.List.
package compiler

import (
	"cmp"
	"slices"

	"parl/astnodes"
	"parl/compiler/optimise"
	"parl/diag"
	"parl/lexer"
	"parl/parir"
	"parl/parser"
	"parl/visitors/codegen"
	"parl/visitors/semantic"
	"parl/visitors/warnings"
)

// MaxSourceSize is the size in bytes of the largest program.
const MaxSourceSize = 16 << 20

// Options says how to compile. The zero value gives the defaults.
type Options struct {
	Dialect    *Dialect // if nil, the one that a first comment names, or else PArL
	Optimise   bool
	NoWarnings bool
}

// Unit is a program as the user wrote it, with what the stages have made of it.
// It is never nil: after an error it holds all that was learned before.
type Unit struct {
	Source   *diag.Source
	Dialect  *Dialect
	Size     parir.Size // of the display, if a first comment asks for one
	Tokens   []lexer.Token
	Comments []lexer.Token
	Program  *astnodes.Program // has bad nodes after a syntax error; nil if there are no tokens
	Warnings diag.List         // found by Check and Compile, in a program that has no errors

	options    Options
	errs       diag.List
	wellTyped  bool              // the lexer, the parser and semantic analysis found no error
	freshNames []string          // those that FreshName has given
	rewritten  bool              // a transformer has changed the tree
	listing    *parir.Listing    // nil until code is generated
	observe    func(step string) // if not nil, is told of each step that may have changed the program
}

// Scan finds the tokens and comments.
func Scan(source *diag.Source, options Options) (*Unit, error) {
	u := newUnit(source, options)
	u.scan()
	return u, u.finish()
}

// Parse builds the tree.
func Parse(source *diag.Source, options Options) (*Unit, error) {
	u := newUnit(source, options)
	u.parse()
	return u, u.finish()
}

// Check gives the tree its types, symbols and scopes, which it keeps even if there are errors.
// It finds every error that Compile would, but returns the tree as the user wrote it.
func Check(source *diag.Source, options Options) (*Unit, error) {
	u := checked(source, options)
	err := u.finish()
	if u.rewritten {
		warnings := u.Warnings
		u = newUnit(source, options)
		u.check()
		u.Warnings = warnings
	}
	return u, err
}

// Compile turns a program into a listing.
func Compile(source *diag.Source, options Options) (*parir.Listing, error) {
	u := newUnit(source, options)
	u.compile()
	if err := u.finish(); err != nil {
		return nil, err
	}
	u.listing.Warnings = u.Warnings
	return u.listing, nil
}

// Build compiles a program all the way to bytecode.
func Build(source *diag.Source, options Options) (*parir.Program, error) {
	listing, err := Compile(source, options)
	if err != nil {
		return nil, err
	}
	return parir.Assemble(listing)
}

func newUnit(source *diag.Source, options Options) *Unit {
	return &Unit{Source: source, Dialect: options.Dialect, options: options}
}

// checked runs every stage that can find an error.
func checked(source *diag.Source, options Options) *Unit {
	options.Optimise = false
	u := newUnit(source, options)
	u.check()
	u.finishTree()
	return u
}

// finish settles the help of each message, and returns the errors.
func (u *Unit) finish() error {
	if len(u.errs) > 0 {
		u.Warnings = nil
	}
	u.settleHelp()
	return u.errs.Err()
}

func (u *Unit) settleHelp() {
	u.tryGuesses(func(source *diag.Source) *Unit {
		return checked(source, Options{Dialect: u.Dialect, NoWarnings: true})
	})
}

func (u *Unit) stepDone(step string) {
	if u.observe != nil {
		u.observe(step)
	}
}

func (u *Unit) scan() { u.scanSpan(u.Source.Whole()) }

func (u *Unit) scanSpan(span diag.Span) {
	if len(u.Source.Slice(span)) > MaxSourceSize {
		u.Dialect = cmp.Or(u.Dialect, PArL)
		u.errs.Add(diag.TooLarge(u.Source.Name, MaxSourceSize))
		return
	}
	u.Tokens, u.Comments, u.errs = lexer.ScanSpan(u.Source, span, nil)
	settings := u.firstComments(span)
	u.Size = u.declaredSize(settings)
	if u.Dialect == nil {
		u.Dialect = u.declaredDialect(settings)
	}
	for _, t := range u.Dialect.Transformers {
		if t.Tokens != nil && t.Tokens(u) {
			u.stepDone(t.Name)
		}
	}
}

func (u *Unit) parse() {
	u.scan()
	if u.Tokens != nil {
		var errs diag.List
		u.Program, errs = parser.Parse(u.Source, u.Tokens, u.Dialect.Operators)
		u.errs = append(slices.DeleteFunc(u.errs, u.inForeignStatement), errs...)
	}
}

// inForeignStatement finds the lexer's errors that are beside the point, such as
// the string in `import "a.parl";`.
func (u *Unit) inForeignStatement(err *diag.Diagnostic) bool {
	bad, ok := statementAt(u.Program, err.Span.Start).(*astnodes.BadStmt)
	return ok && bad.Foreign
}

func (u *Unit) check() {
	u.parse()
	u.analyse()
}

func (u *Unit) analyse() {
	if u.Program == nil {
		return
	}
	u.errs = append(u.errs, semantic.Check(u.Source, u.Program)...)
	u.wellTyped = len(u.errs) == 0
}

func (u *Unit) warn() {
	if u.wellTyped && !u.options.NoWarnings {
		u.Warnings = warnings.Find(u.Source, u.Program)
	}
}

func (u *Unit) transformTree(
	transformers []Transformer, recheck func(*diag.Source, *astnodes.Program) diag.List,
) {
	for _, t := range transformers {
		if len(u.errs) == 0 && t.Tree != nil && t.Tree(u) && len(u.errs) == 0 {
			u.rewritten, u.errs = true, recheck(u.Source, u.Program)
			u.stepDone(t.Name)
		}
	}
}

func (u *Unit) compile() {
	u.check()
	if u.finishTree(); len(u.errs) == 0 {
		u.generate()
	}
}

// finishTree runs the stages between checking and code generation.
func (u *Unit) finishTree() {
	u.warn()
	u.transformTree(u.Dialect.Transformers, semantic.Recheck)
	if u.options.Optimise {
		u.transformTree(optimiser, semantic.Recheck)
	}
}

func (u *Unit) generate() {
	u.listing = codegen.Generate(u.Source, u.Program)
	u.listing.Size = u.Size
	u.stepDone("generate code")
	u.transformCode(u.Dialect.Transformers)
	if u.options.Optimise {
		optimise.Listing(u.listing, u.observe)
	}
}

func (u *Unit) transformCode(transformers []Transformer) {
	for _, t := range transformers {
		if t.Code != nil {
			t.Code(u.listing)
			u.stepDone(t.Name)
		}
	}
}
