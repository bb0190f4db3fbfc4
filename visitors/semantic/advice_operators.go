package semantic

import (
	"fmt"
	"slices"
	"strings"

	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
)

func (a *SemanticAnalysis) adviseMinus(err *diag.Diagnostic, unary *astnodes.Unary) {
	if typeOf(unary.Operand) == astnodes.BoolType {
		change{unary.Span, "not " + a.text(unary.Operand)}.guess(err, "the opposite of a bool is ")
	}
}

func (a *SemanticAnalysis) adviseOperands(err *diag.Diagnostic, binary *astnodes.Binary) {
	switch left, right := typeOf(binary.Left), typeOf(binary.Right); {
	case !isShown(err):
	case left.IsArray() || right.IsArray():
		err.Helpf("operators take single values: go through the elements in a loop")
	case chainedComparison(binary) != nil:
		a.adviseChain(err, binary)
	case left == astnodes.BoolType && right == astnodes.BoolType:
		err.Helpf("`%s` works on `int`, `float` and `colour`", binary.Op)
	default:
		a.adviseOneType(err, binary)
	}
}

// adviseOneType converts the operand that loses the least by it or, if the rest of the
// program wants the other type, the whole result.
func (a *SemanticAnalysis) adviseOneType(err *diag.Diagnostic, binary *astnodes.Binary) {
	widening := []astnodes.Scalar{astnodes.Bool, astnodes.Int, astnodes.Colour, astnodes.Float}
	narrow, wide := binary.Left, binary.Right
	if slices.Index(widening, typeOf(narrow).Scalar) > slices.Index(widening, typeOf(wide).Scalar) {
		narrow, wide = wide, narrow
	}
	converted, isLiteral := a.conversion(narrow, typeOf(wide).Scalar)
	if !isLiteral {
		converted = converted.bracketed()
	}
	err.Helpf("both operands must have one type")
	converted.guess(err, err.Help+": in place of "+code(a.text(narrow))+", write ")

	if astnodes.IsArithmetic(binary.Op) {
		before := a.source.Text[binary.Span.Start:converted.span.Start]
		after := a.source.Text[converted.span.End:binary.Span.End]
		mended := before + converted.text + after
		back := change{binary.Span, mended + " as " + typeOf(narrow).String()}
		back.guess(err, err.Help+": write ")
		back.bracketed().guess(err, err.Help+": write ")
	}
}

// adviseChain is for `0 < x < 10`, and for `a < b == c < d`.
func (a *SemanticAnalysis) adviseChain(err *diag.Diagnostic, last *astnodes.Binary) {
	const help = "comparisons do not chain"
	err.Helpf(help)

	var tests []string
	for link := last; link != nil; link = chainedComparison(link) {
		left := link.Left
		if inner := chainedComparison(link); inner != nil {
			left = inner.Right
		}
		tests = append(tests, "("+a.source.Slice(left.Where().To(link.Span))+")")
	}
	slices.Reverse(tests)
	middle := chainedComparison(last).Op
	if len(tests) == 3 && isEquality(middle) && !isEquality(last.Op) {
		compared := fmt.Sprintf("%s %s %s", tests[0], middle, tests[2])
		change{last.Span, compared}.guess(err, help+": write ")
	}
	change{last.Span, strings.Join(tests, " and ")}.guess(err, help+": write ")
}

func isEquality(op lexer.Kind) bool { return astnodes.Operators[op].Group == astnodes.Equality }

// adviseLogic is for `x == 1 or 2`, and for `x and y` on two numbers.
func (a *SemanticAnalysis) adviseLogic(err *diag.Diagnostic, binary *astnodes.Binary) {
	test, ok := binary.Left.(*astnodes.Binary)
	switch {
	case !isShown(err):
	case ok && astnodes.IsComparison(test.Op) && typeOf(test.Left) == typeOf(binary.Right):
		err.Guesses = nil
		err.Helpf("each side needs a comparison of its own")
		second := fmt.Sprintf("%s %s %s", a.text(test.Left), test.Op, a.text(binary.Right))
		change{binary.Right.Where(), second}.guess(err, err.Help+": ")
	case typeOf(binary.Left).IsNumber() && typeOf(binary.Right).IsNumber():
		err.Guesses = nil
		left, _ := a.conversion(binary.Left, astnodes.Bool)
		right, _ := a.conversion(binary.Right, astnodes.Bool)
		both := fmt.Sprintf("(%s) %s (%s)", left.text, binary.Op, right.text)
		change{binary.Span, both}.guess(err, "compare them: ")
	}
}

func (a *SemanticAnalysis) adviseBrackets(err *diag.Diagnostic, c chain) {
	asParsed := a.bracket(c, astnodes.IsLogical, astnodes.IsComparison)
	err.Notef("in this dialect `and` and `or` bind more tightly than a comparison,\n"+
		"so this reads as %s", code(asParsed.text))
	a.bracket(c, astnodes.IsComparison, astnodes.IsLogical).guess(err, "write ")
}

func (a *SemanticAnalysis) adviseEitherWay(err *diag.Diagnostic, c chain) {
	err.Notef("the course binds `and` and `or` more tightly than a comparison, " +
		"and most languages do not")
	usual := a.bracket(c, astnodes.IsComparison, astnodes.IsLogical)
	course := a.bracket(c, astnodes.IsLogical, astnodes.IsComparison)
	err.Helpf("write %s\nor %s", code(usual.text), code(course.text)).
		Offer("write "+code(usual.text), usual.edit()).
		Offer("write "+code(course.text), course.edit())
}

// bracket cuts a chain at the loose operators, and puts brackets around each part that
// holds a tight one.
func (a *SemanticAnalysis) bracket(c chain, tight, loose func(lexer.Kind) bool) change {
	var text strings.Builder
	start, hasTight := c.operands[0].Where(), false
	endPart := func(last astnodes.Expr) {
		part := change{text: a.source.Slice(start.To(last.Where()))}
		if hasTight {
			part = part.bracketed()
		}
		text.WriteString(part.text)
	}
	for i, operator := range c.operators {
		hasTight = hasTight || tight(operator.Op)
		if loose(operator.Op) {
			endPart(c.operands[i])
			start, hasTight = c.operands[i+1].Where(), false
			text.WriteString(a.source.Text[c.operands[i].Where().End:start.Start])
		}
	}
	last := c.operands[len(c.operands)-1]
	endPart(last)
	return change{c.operands[0].Where().To(last.Where()), text.String()}
}
