package memory

import (
	"testing"
	"unsafe"
)

func TestSlicesAreWholeAndAligned(t *testing.T) {
	for _, n := range []int{1, 33, pageSize} {
		values := Aligned[int16](n)
		if len(values) != n || values[n-1] != 0 || uintptr(unsafe.Pointer(&values[0]))%cacheLine != 0 {
			t.Errorf("%d values: got %d at %p", n, len(values), values)
		}
	}
}
