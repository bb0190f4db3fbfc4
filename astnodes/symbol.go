package astnodes

import (
	"parl/diag"
	"parl/parir"
)

// Symbol is what a name stands for. Package symtab makes symbols and scopes;
// they are defined here so that nodes can point at them.
type Symbol struct {
	Name     string
	Span     diag.Span // of the name in its declaration
	Type     Type      // of a variable, or of a function's result
	Function *Function // the declaration, or nil for a variable
	Scope    *Scope
	Slot     int   // a variable's first slot in its scope's frame
	ID       int32 // counts up from 0 in the order in which symbols are made
	Used     bool  // the variable is read somewhere, or the function is called
}

// Global reports whether the symbol belongs to no function.
func (s *Symbol) Global() bool { return s.Scope.Function == nil }

// Scope is a region of a program with its own names, and at run time its own frame.
type Scope struct {
	Kind     ScopeKind
	Source   *diag.Source
	Span     diag.Span
	Function *Function // the innermost function that holds this scope, or nil
	Depth    int       // 1 for the program, and one more for each scope within
	Slots    int       // filled by the variables, parameters included
	Symbols  []*Symbol // parameters, then functions, then variables, each in order
}

// ScopeOf returns the scope that a checked node opens, or nil.
func ScopeOf(node Node) *Scope {
	switch node := node.(type) {
	case *Program:
		return node.Scope
	case *Block:
		return node.Scope
	case *For:
		return node.Scope
	case *BadStmt:
		return node.Scope
	}
	return nil
}

// LevelOf finds a variable's frame, as seen from this scope. From inside a function, an
// outer frame is at no fixed distance from the top, but it is from the bottom.
func (s *Scope) LevelOf(variable *Symbol) parir.Level {
	if variable.Global() && s.Function != nil {
		return parir.AboveBottom(variable.Scope.Depth)
	}
	return parir.Level(s.Depth - variable.Scope.Depth)
}

// ScopeKind says what opened a scope.
type ScopeKind uint8

// The kinds of scope.
const (
	ProgramScope ScopeKind = iota
	BlockScope
	ForScope
	FunctionScope
)

func (k ScopeKind) String() string { return [...]string{"program", "block", "for", "function"}[k] }
