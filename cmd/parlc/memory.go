package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

const (
	largeSource     = 256 << 10
	memoryPerByte   = 48 // roughly what compiling takes, for each byte of source
	firstCollection = 512 << 20
)

// prepareMemory halves the time that a large program takes. A compiler keeps
// nearly all that it allocates, so the heap may as well come in huge pages, and
// the garbage collector may as well wait until memory reaches firstCollection.
func prepareMemory(sourceSize int) {
	if sourceSize < largeSource || os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	percent := debug.SetGCPercent(-1)
	growHeapInHugePages(min(sourceSize*memoryPerByte, firstCollection*4/5))
	limit := debug.SetMemoryLimit(firstCollection)
	// The first collection finds this object dead, and so puts the settings back.
	runtime.AddCleanup(new(*byte), func(struct{}) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}, struct{}{})
}
