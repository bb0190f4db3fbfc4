package main

import (
	"runtime"
	"syscall"
)

// growHeapInHugePages marks a new part of the heap and frees it, untouched, for
// later allocations. They then cause one page fault in place of 512.
func growHeapInHugePages(size int) {
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // only advice
	runtime.GC()
}
