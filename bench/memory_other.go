//go:build !linux

package main

import (
	"math"
	"os"
)

// Peak memory is measured only on Linux.
func peakMegabytes(*os.ProcessState) float64 { return math.NaN() }
