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
)

// MaxSourceSize is the size in bytes of the largest program.
const MaxSourceSize = 16 << 20

// Options says how to compile. The zero value gives the defaults.
type Options struct {
	Dialect  *Dialect // if nil, the one that a first comment names, or else PArL
	Optimise bool
}

// Unit is a program as the user wrote it, with what the stages have made of it.
// It is never nil: after an error it holds all that was learned before.
type Unit struct {
	Source   *diag.Source
	Dialect  *Dialect
	Size     parir.Size // of the display, if a first comment asks for one
	Tokens   []lexer.Token
	Comments []lexer.Token
	Program  *astnodes.Program // nil if there is a syntax error

	errs      diag.List
	rewritten bool              // a transformer has changed the tree
	listing   *parir.Listing    // nil until code is generated
	observe   func(step string) // if not nil, is told of each step that may have changed the program
}

// Scan finds the tokens and comments.
func Scan(source *diag.Source, options Options) (*Unit, error) {
	u := newUnit(source, options)
	u.scan()
	return u, u.errs.Err()
}

// Parse builds the tree.
func Parse(source *diag.Source, options Options) (*Unit, error) {
	u := newUnit(source, options)
	u.parse()
	return u, u.errs.Err()
}

// Check gives the tree its types, symbols and scopes, which it keeps even if there are type errors.
// It finds every error that Compile would, but returns the tree as the user wrote it.
func Check(source *diag.Source, options Options) (*Unit, error) {
	u := newUnit(source, options)
	u.check()
	u.transformTree(u.Dialect.Transformers, semantic.Recheck)
	err := u.errs.Err()
	if u.rewritten {
		u = newUnit(source, options)
		u.check()
	}
	return u, err
}

// Compile turns a program into a listing.
func Compile(source *diag.Source, options Options) (*parir.Listing, error) {
	u := newUnit(source, options)
	u.compile(options.Optimise)
	return u.listing, u.errs.Err()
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
	return &Unit{Source: source, Dialect: options.Dialect}
}

func (u *Unit) finished(step string) {
	if u.observe != nil {
		u.observe(step)
	}
}

func (u *Unit) scan() {
	if len(u.Source.Text) > MaxSourceSize {
		u.Dialect, u.errs = cmp.Or(u.Dialect, PArL), diag.List{diag.TooLarge(u.Source.Name, MaxSourceSize)}
		return
	}
	u.Tokens, u.Comments, u.errs = lexer.Scan(u.Source)
	u.Size = u.declaredSize()
	if u.Dialect == nil {
		u.Dialect = u.declaredDialect()
	}
	for _, t := range u.Dialect.Transformers {
		if t.Tokens != nil && t.Tokens(u) {
			u.finished(t.Name)
		}
	}
}

func (u *Unit) parse() {
	u.scan()
	if u.Tokens != nil {
		var errs diag.List
		u.Program, errs = parser.Parse(u.Source, u.Tokens, u.Dialect.Operators)
		u.errs = append(u.errs, errs...)
	}
}

func (u *Unit) check() {
	if u.parse(); len(u.errs) == 0 {
		u.errs = semantic.Check(u.Source, u.Program)
	}
}

func (u *Unit) transformTree(transformers []Transformer, recheck func(*diag.Source, *astnodes.Program) diag.List) {
	for _, t := range transformers {
		if len(u.errs) == 0 && t.Tree != nil && t.Tree(u) && len(u.errs) == 0 {
			u.rewritten, u.errs = true, recheck(u.Source, u.Program)
			u.finished(t.Name)
		}
	}
}

func (u *Unit) compile(optimised bool) {
	u.check()
	transformers := u.Dialect.Transformers
	if optimised {
		transformers = slices.Concat(transformers, optimiser)
	}
	if u.transformTree(transformers, semantic.Recheck); len(u.errs) > 0 {
		return
	}
	u.listing = codegen.Generate(u.Source, u.Program)
	u.listing.Size = u.Size
	u.finished("generate code")
	u.transformCode(transformers)
	if optimised {
		optimise.Listing(u.listing, u.observe)
	}
}

func (u *Unit) transformCode(transformers []Transformer) {
	for _, t := range transformers {
		if t.Code != nil {
			t.Code(u.listing)
			u.finished(t.Name)
		}
	}
}
