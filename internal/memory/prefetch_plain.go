//go:build !(amd64 || arm64) || purego

package memory

import "unsafe"

// Prefetch does nothing: plain Go has no way to load without waiting.
func Prefetch(unsafe.Pointer) {}

// PrefetchFour does nothing, like Prefetch.
func PrefetchFour(_, _, _, _ unsafe.Pointer) {}

// PrefetchSpan does nothing, like Prefetch.
func PrefetchSpan(unsafe.Pointer, int) {}
