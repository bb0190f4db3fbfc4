package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

const (
	largeSource     = 32 << 10
	firstCollection = 512 << 20
)

// prepareMemory saves much of the time that a large program takes. A compiler keeps nearly
// all that it allocates, so the garbage collector may as well wait for firstCollection.
func prepareMemory(sourceSize int) {
	if sourceSize < largeSource || os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	percent := debug.SetGCPercent(-1)
	limit := debug.SetMemoryLimit(firstCollection)
	// The first collection finds this object dead, and so puts the settings back.
	runtime.AddCleanup(new(*byte), func(struct{}) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}, struct{}{})
}
