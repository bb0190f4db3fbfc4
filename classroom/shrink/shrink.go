// Package shrink makes a program smaller for as long as it still shows a bug.
//
// Each try may start somebody's compiler, so tries are what it saves. It takes the
// edit that removes most first, skips those that would break the program, and
// does not repeat one that has failed until nothing else is left.
package shrink

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"

	"parl/astnodes"
	"parl/diag"
	"parl/lexer"
	"parl/parser"
	"parl/visitors/semantic"
)

// Shrinker says which programs will do.
type Shrinker struct {
	// Fits is the cheap test: is this program worth a try? It is given only valid programs. If it is nil, all are.
	Fits func(program string) bool
	// Fails is the costly test: does this program still show the bug?
	Fails func(program string) bool
	// Jobs is how many calls of Fails may run at once. It does not change the result.
	Jobs int
	// Tries is the most programs to try, or 0 for no limit.
	Tries int
	// Stop, unless it is nil, is shown the best program so far, and may end the search.
	Stop func(best string) bool
}

// search is one run of a Shrinker.
type search struct {
	Shrinker
	best    *program
	seen    map[string]bool // the programs that have been tried, or are not worth it
	useless map[string]bool // the keys of edits that have not worked
	ceiling int             // the gain of the last edit that worked; larger ones have had their turn in this sweep
	tries   int
}

// Shrink returns the smallest program that it can find, tidied. The first must be valid, and must fail.
func (s Shrinker) Shrink(text string) string {
	run := &search{Shrinker: s, best: parse(text), seen: map[string]bool{}, useless: map[string]bool{}}
	if run.best == nil {
		return text
	}
	for run.sweep() {
		// An edit that did not work in a larger program may work in this one.
		clear(run.useless)
	}
	for _, tidy := range []string{layOut(run.best.renamed()), layOut(run.best.source.Text)} {
		if tidy == run.best.source.Text || (s.Fits == nil || s.Fits(tidy)) && s.Fails(tidy) {
			return tidy
		}
	}
	return run.best.source.Text
}

// sweep makes edits until none works, and reports whether any did.
func (s *search) sweep() (shrunk bool) {
	for s.ceiling = math.MaxInt; s.improve(); {
		shrunk = true
	}
	return shrunk
}

type candidate struct {
	edit
	program *program
}

// improve takes the largest edit that works.
func (s *search) improve() bool {
	edits := s.best.edits()
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(b.gain, a.gain) })
	var batch []candidate
	for i, e := range edits {
		if s.isOutOfTries() || s.Stop != nil && s.Stop(s.best.source.Text) {
			return false
		}
		if next := s.apply(e); next != nil {
			batch = append(batch, candidate{e, next})
		}
		if len(batch) >= s.Jobs || i == len(edits)-1 {
			if s.takeFirstThatFails(batch) {
				return true
			}
			batch = nil
		}
	}
	return false
}

func (s *search) isOutOfTries() bool { return s.Tries > 0 && s.tries >= s.Tries }

// apply returns the program after an edit, unless that is not worth a try.
func (s *search) apply(e edit) *program {
	if e.gain > s.ceiling || s.useless[e.key] {
		return nil
	}
	text := diag.Fix{Edits: e.changes}.Apply(s.best.source.Text)
	if s.seen[gist(text)] {
		return nil
	}
	next := parse(text)
	if next == nil || next.size() >= s.best.size() || s.Fits != nil && !s.Fits(text) {
		s.seen[gist(text)] = true
		return nil
	}
	return next
}

// takeFirstThatFails tries several programs at once, but goes on as if it had tried them in turn.
func (s *search) takeFirstThatFails(batch []candidate) bool {
	fails := make([]bool, len(batch))
	var running sync.WaitGroup
	for i, c := range batch {
		running.Go(func() { fails[i] = s.Fails(c.program.source.Text) })
	}
	running.Wait()
	for i, c := range batch {
		text := gist(c.program.source.Text)
		if s.seen[text] || s.isOutOfTries() {
			continue
		}
		s.seen[text], s.tries = true, s.tries+1
		if fails[i] {
			s.best, s.ceiling = c.program, c.gain
			return true
		}
		s.useless[c.key] = true
	}
	return false
}

// program is valid PArL.
type program struct {
	source *diag.Source
	tokens []lexer.Token
	tree   *astnodes.Program
}

// parse returns nil if the text has an error.
func parse(text string) *program {
	p := &program{source: diag.NewSource("shrunk.parl", text)}
	var stray, mistakes diag.List
	p.tokens, _, stray = lexer.Scan(p.source)
	p.tree, mistakes = parser.Parse(p.source, p.tokens, parser.DefaultOperators)
	if len(stray)+len(mistakes) > 0 || slices.ContainsFunc(semantic.Check(p.source, p.tree), isError) {
		return nil
	}
	return p
}

func isError(d *diag.Diagnostic) bool { return d.Severity == diag.Error }

// size is what every edit must lessen, so that the search ends. A name counts for more
// than a literal, a long literal for more than a short one, and padding for next to nothing.
func (p *program) size() (size int) {
	const perToken = 20
	for _, token := range p.tokens {
		size += perToken
		switch token.Kind {
		case lexer.Name, lexer.Width, lexer.Height:
			size += perToken / 2
		case lexer.IntLiteral, lexer.FloatLiteral:
			size += min(9, int(token.Span.End-token.Span.Start))
		}
	}
	if pads := strings.Count(p.source.Text, padding); pads > fewPads {
		size -= (pads - fewPads) * 3 * perToken
	}
	return size
}

// So much padding counts in full, so that the `__print 0;` of a small program is not preferred to all else.
const fewPads = 3

// gist is the same for two programs that differ only in their spaces.
func gist(text string) string { return strings.Join(strings.Fields(text), "") }
