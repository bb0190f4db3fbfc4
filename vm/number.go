package vm

import (
	"math"
	"math/rand/v2"
	"strconv"

	"parl/parir"
)

// AppendNumber appends a value as the machine prints it, which is as JavaScript does.
func AppendNumber(text []byte, v float64) []byte {
	switch size := math.Abs(v); {
	case parir.FitsInt(v) && v == math.Trunc(v):
		return strconv.AppendInt(text, int64(v), 10)
	case math.IsNaN(v):
		return append(text, "NaN"...)
	case math.IsInf(v, 1):
		return append(text, "Infinity"...)
	case math.IsInf(v, -1):
		return append(text, "-Infinity"...)
	case 1e-6 <= size && size < 1e21:
		return strconv.AppendFloat(text, v, 'f', -1, 64)
	}
	text = strconv.AppendFloat(text, v, 'e', -1, 64)
	if end := len(text); text[end-4] == 'e' && text[end-2] == '0' { // Go writes 1e-07
		return append(text[:end-2], text[end-1])
	}
	return text
}

// FormatNumber returns a value as the machine prints it.
func FormatNumber(v float64) string { return string(AppendNumber(nil, v)) }

// Random is the source of a run's random numbers. A copy goes on to give the same ones.
type Random struct{ generator rand.PCG }

// NewRandom returns the sequence of a seed, which is the same in every release.
func NewRandom(seed uint64) Random { return Random{*rand.NewPCG(seed, 0)} }

// Fraction returns the next number, from 0 up to but not including 1.
func (r *Random) Fraction() float64 { return rand.New(&r.generator).Float64() }

// Below does the irnd instruction. It uses up one fraction whatever n is.
func (r *Random) Below(n float64) float64 {
	fraction := r.Fraction()
	if n < 1 {
		return 0
	}
	return math.Floor(fraction * n)
}
