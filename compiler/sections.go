package compiler

import (
	"runtime"
	"slices"
	"strings"
	"sync"
	"unicode"

	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
	"parl/parser"
	"parl/symtab"
	"parl/visitors/codegen"
	"parl/visitors/semantic"
)

// This file is only about time, and changes nothing in the listing or the messages.
// A long program is cut into sections, which all cores scan and parse at once. Meanwhile
// the sections that are ready are checked in order, as the lines of a REPL are.
//
// That rests on two guesses, and a wrong one always shows as an error in some section:
//
//   - Each cut is between two top-level statements. Otherwise the program is parsed again.
//   - No function is called in a section before its own. Otherwise it is checked again.
//
// The second attempt takes the program as a whole, so it alone words any real error.

// sectionSize is the least number of bytes in any section but the last.
var sectionSize = 32 << 10

// checkInSections is check for a caller that only wants to generate code. It keeps no tokens.
// If both guesses hold, it also returns the rehearsal of that code.
func (u *Unit) checkInSections() (rehearsal *codegen.Rehearsal) {
	if len(u.Source.Text) <= MaxSourceSize && !u.options.Optimise {
		if sections := cutIntoSections(u.Source.Text); len(sections) > 1 && u.takeSettings(sections[0]) {
			u.Program, rehearsal = parseSections(u.Source, sections, u.Dialect.Operators)
		}
	}
	switch {
	case u.Program == nil:
		u.check()
	case rehearsal == nil:
		u.analyse()
	default:
		u.wellTyped = true
	}
	return rehearsal
}

// takeSettings reads the first comments, and reports whether they let the program be cut.
// They do not if the dialect has transformers, since those may need all the tokens.
func (u *Unit) takeSettings(section diag.Span) bool {
	first := newUnit(u.Source, u.options)
	first.scanSpan(section)
	holdsCode := len(first.Tokens) > 1
	if len(first.errs) > 0 || !holdsCode || len(first.Dialect.Transformers) > 0 {
		return false
	}
	u.Dialect, u.Size = first.Dialect, first.Size
	return true
}

// cutIntoSections cuts after lines that seem to end a top-level statement.
func cutIntoSections(text string) (sections []diag.Span) {
	for start, end := 0, 0; start < len(text); start = end {
		end = min(start+sectionSize, len(text))
		depth := openBraces(text[start:end])
		for line := range strings.Lines(text[end:]) {
			end += len(line)
			if depth += openBraces(line); depth == 0 && endsStatement(line, text[end:]) {
				break
			}
		}
		sections = append(sections, diag.Span{Start: diag.Pos(start), End: diag.Pos(end)})
	}
	return sections
}

func openBraces(text string) int { return strings.Count(text, "{") - strings.Count(text, "}") }

func endsStatement(line, rest string) bool {
	line = strings.TrimSpace(line)
	return strings.HasSuffix(line, ";") ||
		strings.HasSuffix(line, "}") && !strings.HasPrefix(strings.TrimLeftFunc(rest, unicode.IsSpace), "else")
}

// parseSections returns no program after a syntax error, and no rehearsal after any error.
func parseSections(
	source *diag.Source, sections []diag.Span, operators *parser.Operators,
) (*astnodes.Program, *codegen.Rehearsal) {
	checker := &sectionChecker{source: source, rehearsal: codegen.NewRehearsal(source)}
	checker.trees = make([]*astnodes.Program, len(sections))
	waiting := make(chan int, len(sections))
	for i := range sections {
		waiting <- i
	}
	close(waiting)

	var workers sync.WaitGroup
	for range min(len(sections), runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			var room []lexer.Token // for the tokens of one section after another
			for i := range waiting {
				tokens, _, errs := lexer.ScanSpan(source, sections[i], room[:0])
				tree, syntaxErrs := parser.Parse(source, tokens, operators)
				if len(errs)+len(syntaxErrs) > 0 {
					for range waiting { // This leaves the other workers nothing to start on.
					}
					return
				}
				room = tokens
				checker.add(i, tree)
			}
		})
	}
	workers.Wait()
	return checker.result()
}

// sectionChecker is given the trees of the sections in any order, and checks them in their own.
type sectionChecker struct {
	mutex     sync.Mutex
	source    *diag.Source
	trees     []*astnodes.Program
	checked   int // how many trees
	failed    bool
	table     symtab.Table
	globals   []*astnodes.Symbol
	rehearsal *codegen.Rehearsal
}

func (c *sectionChecker) add(i int, tree *astnodes.Program) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.trees[i] = tree
	for ; !c.failed && c.checked < len(c.trees) && c.trees[c.checked] != nil; c.checked++ {
		c.failed = !c.check(c.trees[c.checked])
	}
}

func (c *sectionChecker) check(tree *astnodes.Program) bool {
	if errs := semantic.Continue(c.source, tree, &c.table); len(errs) > 0 {
		return false
	}
	c.table.Resume(tree.Scope)
	for _, symbol := range tree.Scope.Symbols {
		if c.table.Lookup(symbol.Name) != nil {
			return false // a REPL may declare a name again, but a program may not
		}
		c.table.Update(symbol.Name, symbol)
	}
	c.globals = append(c.globals, tree.Scope.Symbols...)
	c.rehearsal.Add(tree) // This is quickest now, while the tree is in the processor's cache.
	return true
}

// result joins the trees, unless one is missing.
func (c *sectionChecker) result() (*astnodes.Program, *codegen.Rehearsal) {
	var stmts [][]astnodes.Stmt
	for _, tree := range c.trees {
		if tree == nil {
			return nil, nil
		}
		stmts = append(stmts, tree.Stmts)
	}
	program := &astnodes.Program{Span: c.source.Whole(), Stmts: slices.Concat(stmts...)}
	if c.failed {
		return program, nil
	}
	program.Scope = c.table.Current() // the last section's, whose slots follow all the others
	program.Scope.Span, program.Scope.Symbols = program.Span, c.globals
	return program, c.rehearsal
}
