//go:build (amd64 || arm64) && !purego

package memory

import "unsafe"

// Prefetch starts to load the cache line at address, and does not wait for it.
//
//go:noescape
func Prefetch(address unsafe.Pointer)

// PrefetchFour is Prefetch for four addresses, at the price of one call.
//
//go:noescape
func PrefetchFour(a, b, c, d unsafe.Pointer)

// PrefetchSpan is Prefetch for a positive number of bytes from address on.
//
//go:noescape
func PrefetchSpan(address unsafe.Pointer, bytes int)
