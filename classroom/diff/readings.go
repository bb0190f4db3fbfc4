package diff

import (
	"context"
	"math"
	"slices"
	"strings"

	"parl/astnodes"
	"parl/compiler"
	"parl/diag"
	"parl/lexer"
	"parl/parir"
)

// reading is another way to settle something that the course leaves open.
type reading struct {
	theirs, ours string
	transformer  compiler.Transformer
	patch        func(*parir.Program)
}

var readings = []reading{
	{
		theirs: "keeps the fraction when it divides ints", ours: "`7 / 2` is 3",
		patch: func(program *parir.Program) { removeTruncations(program, false) },
	},
	{
		theirs: "keeps the fraction when it casts a float to an int", ours: "`2.5 as int` is 2",
		patch: func(program *parir.Program) { removeTruncations(program, true) },
	},
	{
		theirs: "reads `-a + 5` as `-(a + 5)`", ours: "a minus sign takes only the operand after it",
		transformer: compiler.Transformer{Tokens: widenMinus},
	},
	{
		theirs: "reads `not a and b` as `not (a and b)`", ours: "`not` stops at `and` and `or`",
		transformer: compiler.Transformer{Tokens: widenNot},
	},
	{
		theirs: "works out both sides of `and` and `or`", ours: "the right side is skipped if the left settles it",
		transformer: rewriteBinaries(withoutShortCircuit),
	},
	{
		theirs: "works out the left operand first", ours: "operands go from right to left",
		transformer: rewriteBinaries(leftOperandFirst),
	},
}

// attempt is a comparison with the source compiled under some readings.
type attempt struct {
	chosen  []bool // for each reading
	program *parir.Program
	result  *Result
}

// progress says how long the listing kept up.
func (a *attempt) progress() int64 {
	if a.result.Agreed() {
		return math.MaxInt64
	}
	tally := a.result.Sides[0].Tally
	return tally.Prints + tally.Drawings + tally.Delays
}

// closestReading finds the fewest readings under which the listing keeps up with the source for longest.
// It also returns the plain attempt, which has none.
// The source is compiled without -O, because a student's listing has that shape too.
func closestReading(
	ctx context.Context, source *diag.Source, listing *parir.Program, options Options,
) (plain, best *attempt) {
	try := func(chosen []bool, known *attempt) *attempt {
		program := buildWith(source, options.Dialect, chosen)
		switch {
		case program == nil:
			return nil
		case known != nil && slices.Equal(program.Code, known.program.Code):
			return &attempt{chosen, program, known.result}
		}
		return &attempt{chosen, program, compareOnce(ctx, [2]*parir.Program{program, listing}, options)}
	}
	plain = try(make([]bool, len(readings)), nil)
	if plain == nil || plain.result.Verdict != Different {
		return nil, nil
	}
	best = plain
	// One value may need several readings at once, so all of them together are tried too.
	if all := try(slices.Repeat([]bool{true}, len(readings)), best); all != nil && all.progress() > best.progress() {
		best = all
	}
	for improved := true; improved; {
		improved = false
		for i := range readings {
			chosen := slices.Clone(best.chosen)
			chosen[i] = !chosen[i]
			if chosen[i] && best.result.Agreed() {
				continue
			}
			tried := try(chosen, best)
			if tried == nil {
				continue
			}
			if gain := tried.progress() - best.progress(); gain > 0 || gain == 0 && !chosen[i] {
				best, improved = tried, true
			}
		}
	}
	return plain, best
}

// buildWith returns nil if the source makes no sense under the readings.
func buildWith(source *diag.Source, dialect *compiler.Dialect, chosen []bool) *parir.Program {
	unit, _ := compiler.Scan(source, compiler.Options{Dialect: dialect})
	dialect = unit.Dialect
	for i, r := range readings {
		if chosen[i] {
			dialect = dialect.Extend(dialect.Name, dialect.Summary, r.transformer)
		}
	}
	program, err := compiler.Build(source, compiler.Options{Dialect: dialect})
	if err != nil {
		return nil
	}
	for i, r := range readings {
		if chosen[i] && r.patch != nil {
			r.patch(program)
		}
	}
	return program
}

func ruling(place diag.Diagnostic, message string) *Cause {
	d := diag.Errorf(place.Source, place.Span, "%s", message)
	d.Severity = causeSeverity
	return &Cause{Diagnostic: d, Name: "a ruling", IsRuling: true}
}

func (a *attempt) cause(place diag.Diagnostic) *Cause {
	var theirs, ours []string
	for i, r := range readings {
		if a.chosen[i] {
			theirs, ours = append(theirs, r.theirs), append(ours, r.ours)
		}
	}
	cause := ruling(place, "the listing "+strings.Join(theirs, ", and "))
	cause.Notef("in parlc, %s; the course allows either", strings.Join(ours, ", and ")).
		Notef("with the source read the listing's way, there is no difference")
	return cause
}

func uncheckedError(source Side) *Cause {
	cause := ruling(source.Place, "the listing does not check for this error")
	cause.Notef("the course asks for no checks at run time, so the mistake is the program's")
	return cause
}

// removeTruncations leaves the fraction on the results of casts, or else on those of divisions.
func removeTruncations(program *parir.Program, ofCasts bool) {
	for address := range program.Code {
		if sequence := program.Decode(address); sequence.Kind == parir.Truncate {
			truncation := program.Code[address : address+sequence.Length]
			if isCast := truncation[len(truncation)-1].Check == parir.CastCheck; isCast == ofCasts {
				clear(truncation) // the zero word is a nop
			}
		}
	}
}

func widenMinus(unit *compiler.Unit) bool {
	return bracketOperands(unit, lexer.Minus, lexer.And, lexer.Or, lexer.As,
		lexer.Less, lexer.LessEqual, lexer.Greater, lexer.GreaterEqual, lexer.Equal, lexer.NotEqual)
}

func widenNot(unit *compiler.Unit) bool { return bracketOperands(unit, lexer.Not, lexer.As) }

// bracketOperands puts brackets round all that follows a unary operator, up to the end of its expression or a stop.
func bracketOperands(unit *compiler.Unit, operator lexer.Kind, stops ...lexer.Kind) bool {
	stops = append(stops, lexer.RightParen, lexer.RightBracket, lexer.Comma, lexer.Semicolon)
	var tokens []lexer.Token
	added := []int{0} // the brackets that are still open, within each of the program's own
	for i, token := range unit.Tokens {
		for open := &added[len(added)-1]; *open > 0 && slices.Contains(stops, token.Kind); *open-- {
			tokens = append(tokens, lexer.Token{Kind: lexer.RightParen, Span: unit.Tokens[i-1].Span})
		}
		tokens = append(tokens, token)
		switch kind := token.Kind; {
		case kind == lexer.LeftParen || kind == lexer.LeftBracket:
			added = append(added, 0)
		case kind == lexer.RightParen || kind == lexer.RightBracket:
			added = added[:len(added)-1]
		case kind == operator && !endsOperand(unit.Tokens[i-1].Kind):
			tokens = append(tokens, lexer.Token{Kind: lexer.LeftParen, Span: token.Span})
			added[len(added)-1]++
		}
	}
	unit.Tokens = tokens
	return true
}

func endsOperand(kind lexer.Kind) bool {
	return lexer.Name <= kind && kind <= lexer.ColourLiteral || slices.Contains(
		[]lexer.Kind{lexer.RightParen, lexer.RightBracket, lexer.Width, lexer.Height}, kind)
}

func rewriteBinaries(rewrite func(*astnodes.Binary) astnodes.Expr) compiler.Transformer {
	return compiler.Transformer{Tree: func(unit *compiler.Unit) bool {
		astnodes.Rewrite(unit.Program, func(node astnodes.Node) astnodes.Node {
			if binary, ok := node.(*astnodes.Binary); ok {
				return rewrite(binary)
			}
			return node
		})
		return true
	}}
}

// withoutShortCircuit multiplies or adds the two sides as numbers.
func withoutShortCircuit(node *astnodes.Binary) astnodes.Expr {
	op, isLogical := map[lexer.Kind]lexer.Kind{lexer.And: lexer.Star, lexer.Or: lexer.Plus}[node.Op]
	if !isLogical {
		return node
	}
	cast := func(operand astnodes.Expr, to astnodes.Type) astnodes.Expr {
		inner := &astnodes.Paren{ExprInfo: node.ExprInfo, Inner: operand}
		name := astnodes.TypeName{Type: to, Span: node.Span}
		cast := &astnodes.Cast{ExprInfo: node.ExprInfo, Operand: inner, To: name}
		return &astnodes.Paren{ExprInfo: node.ExprInfo, Inner: cast}
	}
	node.Op, node.Left, node.Right = op, cast(node.Left, astnodes.IntType), cast(node.Right, astnodes.IntType)
	return cast(node, astnodes.BoolType)
}

// mirrors gives the operator that does the same with its operands exchanged.
var mirrors = map[lexer.Kind]lexer.Kind{
	lexer.Plus: lexer.Plus, lexer.Star: lexer.Star, lexer.Equal: lexer.Equal, lexer.NotEqual: lexer.NotEqual,
	lexer.Less: lexer.Greater, lexer.Greater: lexer.Less,
	lexer.LessEqual: lexer.GreaterEqual, lexer.GreaterEqual: lexer.LessEqual,
}

func leftOperandFirst(node *astnodes.Binary) astnodes.Expr {
	if mirror, ok := mirrors[node.Op]; ok {
		node.Op, node.Left, node.Right = mirror, node.Right, node.Left
	}
	return node
}
