package memory

import "unsafe"

const (
	cacheLine = 64
	pageSize  = 2 << 20
)

// Aligned returns n zero values that start on a cache line, in huge pages where the
// system offers them. T must hold no pointers.
func Aligned[T any](n int) []T {
	var value T
	size, alignment := n*int(unsafe.Sizeof(value)), cacheLine
	if size >= pageSize {
		alignment = pageSize
	}
	memory := make([]byte, size+alignment)
	memory = memory[-uintptr(unsafe.Pointer(&memory[0]))%uintptr(alignment):]
	if alignment == pageSize {
		adviseHugePages(memory[:size])
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&memory[0])), n)
}
