package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

const firstCollection = 320 << 20

// delayCollection keeps the garbage collector off until memory first reaches
// firstCollection. A compiler keeps nearly all that it allocates, so before then
// collecting takes a third of the time and frees little.
func delayCollection() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	percent, limit := debug.SetGCPercent(-1), debug.SetMemoryLimit(firstCollection)
	runtime.AddCleanup(new(*byte), func(struct{}) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}, struct{}{})
}
