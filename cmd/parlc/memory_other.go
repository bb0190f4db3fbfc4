//go:build !linux

package main

func growHeapInHugePages(int) {}
