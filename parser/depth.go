package parser

import (
	"parl/astnodes"
	"parl/diag"
)

// MaxDepth limits the depth of a tree, so that every visitor may recurse freely.
const MaxDepth = 10_000

// descend and ascend surround each rule that can lead back to itself.
func (p *parser) descend() {
	p.depth++
	p.guardDepth(p.depth, p.token.Span)
}

func (p *parser) ascend() { p.depth-- }

func (p *parser) guardDepth(depth int, span diag.Span) {
	if depth <= MaxDepth {
		return
	}
	limit := diag.Count(MaxDepth, "level")
	p.report(p.errorf(span, "the program is nested more deeply than the limit of %s", limit).
		Notef("each bracket, block, `else if`, cast and operator in a chain adds a level").
		Helpf("split it into several statements or functions"))
	p.stop()
}

// limitChains measures a finished tree. A chain such as `1 + 1 + 1` is parsed by a
// loop, and so makes a deep tree without making the parser descend.
func (p *parser) limitChains(node astnodes.Node, depth int) {
	if span := node.Where(); depth+int(span.End-span.Start) <= MaxDepth {
		return // each level takes at least a character
	}
	p.guardDepth(depth, node.Where())
	if _, isExpr := node.(astnodes.Expr); isExpr {
		depth++
	}
	astnodes.EachChild(node, func(child astnodes.Node) { p.limitChains(child, depth) })
}
