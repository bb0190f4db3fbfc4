package progen

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

type scalar string

const (
	intType    scalar = "int"
	floatType  scalar = "float"
	boolType   scalar = "bool"
	colourType scalar = "colour"
)

var scalars = []scalar{intType, floatType, boolType, colourType}

// Bounds on the size of a value.
const (
	maxInt   = 1<<53 - 1
	ordinary = 1 << 24 // holds for elements, arguments, results and most variables
)

var unbounded = math.Inf(1) // a float that may be infinite or NaN

// kind is a type. Its length is 0 for a scalar.
type kind struct {
	scalar scalar
	length int
}

func (k kind) String() string {
	if k.length == 0 {
		return string(k.scalar)
	}
	return fmt.Sprintf("%s[%d]", k.scalar, k.length)
}

func (s scalar) usualBound() float64 {
	if s == floatType {
		return unbounded
	}
	return ordinary
}

func (g *generator) anyScalar() scalar {
	return pick(g, intType, intType, intType, floatType, boolType, colourType)
}

func (g *generator) anyKind() kind {
	if g.oneIn(4) {
		return kind{g.anyScalar(), pick(g, 1, 2, 3, 3, 3, 8, 9, 12, 12, 70)}
	}
	return kind{scalar: g.anyScalar()}
}

type variable struct {
	name string
	kind
	bound       float64
	counter     bool // never negative, and assigned only by its loop
	isParameter bool
	owner       *function
}

type function struct {
	name    string
	params  []kind
	result  kind
	cost    int
	isQuiet bool // it neither prints nor draws

	// A recursive function's first parameter counts down. While it is being
	// written, it may call its partner, which can be itself, a few more times.
	partner   *function
	countdown string
	callsLeft int
}

type scope struct {
	variables []*variable
	functions []*function
}

// parameters writes the variables so far as the header of a function has them.
func (s *scope) parameters() string {
	var params []string
	for _, v := range s.variables {
		params = append(params, fmt.Sprintf("%s: %s", v.name, v.kind))
	}
	return strings.Join(params, ", ")
}

func (g *generator) open() { g.scopes = append(g.scopes, &scope{}) }

func (g *generator) close() { g.scopes = g.scopes[:len(g.scopes)-1] }

func (g *generator) top() *scope { return g.scopes[len(g.scopes)-1] }

func (g *generator) declare(v variable) {
	v.owner = g.function
	g.top().variables = append(g.top().variables, &v)
}

func (g *generator) newName(stem string) string {
	g.names++
	return fmt.Sprintf("%s%d", stem, g.names)
}

// variableName sometimes shadows an outer variable, but never one that ends a loop or a recursion.
func (g *generator) variableName() string {
	outer := g.variable(func(v *variable) bool { return !v.counter && !slices.Contains(g.top().variables, v) })
	if outer != nil && g.oneIn(5) {
		return outer.name
	}
	return g.newName(pick(g, "v", "x_", "Total", "color"))
}

// variable picks one that suits and may be used here, or returns nil.
func (g *generator) variable(suits func(*variable) bool) *variable {
	var found []*variable
	seen := map[string]bool{}
	for _, s := range slices.Backward(g.scopes) {
		for _, v := range s.variables {
			if !seen[v.name] && (v.owner == nil || v.owner == g.function) && suits(v) {
				found = append(found, v)
			}
			seen[v.name] = true
		}
	}
	if len(found) == 0 {
		return nil
	}
	return pick(g, found...)
}

// callee picks a finished function that suits and is cheap enough, or returns nil.
func (g *generator) callee(suits func(*function) bool) *function {
	var found []*function
	for _, s := range g.scopes {
		for _, f := range s.functions {
			if g.affords(f.cost) && suits(f) {
				found = append(found, f)
			}
		}
	}
	if len(found) == 0 {
		return nil
	}
	return pick(g, found...)
}
