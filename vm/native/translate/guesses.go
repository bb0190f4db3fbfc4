package translate

import (
	"maps"

	"parl/parir"
)

// Guesses stand in for the marks that a listing lacks. The module guesses that a sum of
// whole numbers is an int, and checks that as it runs. Guesses holds the corrections so far.
type Guesses struct {
	floats   map[int]bool // the addresses of results that have proved too large for an int
	failures int
}

// Each wrong guess starts the run again, so after this many there is no more guessing.
const mostWrongGuesses = 4

func (g Guesses) isInt(address int) bool { return g.failures < mostWrongGuesses && !g.floats[address] }

// Correct returns better guesses, if it was only a wrong one that made an instruction fail.
func (m *Module) Correct(failure Header) (better Guesses, wasGuess bool) {
	address := m.Address(failure.Point)
	better = Guesses{floats: map[int]bool{}, failures: m.guesses.failures + 1}
	maps.Copy(better.floats, m.guesses.floats)
	if word := m.analysis.Program.Code[address]; parir.IntCheck.Suits(word.Op) && word.Check == parir.NoCheck {
		better.floats[address] = true
		return better, true
	}
	return m.guesses, false
}
