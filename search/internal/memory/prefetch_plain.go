//go:build !(amd64 || arm64) || purego

package memory

import "unsafe"

// Prefetch does nothing: plain Go has no way to load without waiting.
func Prefetch(unsafe.Pointer) {}
