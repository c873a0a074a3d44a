package memory

import (
	"bytes"
	"testing"
	"unsafe"
)

func TestBlockIsZeroedAndWritable(t *testing.T) {
	const size = 3<<20 + 5
	block, err := Allocate(size)
	if err != nil {
		t.Fatal(err)
	}
	defer block.Free()
	data := block.Bytes()
	Prefetch(unsafe.Pointer(&data[0]))
	PrefetchFour(unsafe.Pointer(&data[0]), nil, nil, nil)
	PrefetchSpan(unsafe.Pointer(&data[0]), size)
	data[size-1] = 1
	if len(data) != size || bytes.Count(data, []byte{0}) != size-1 {
		t.Errorf("got %d bytes, %d of them zero", len(data), bytes.Count(data, []byte{0}))
	}
}

func TestRefusalIsAnError(t *testing.T) {
	for _, size := range []uint64{1 << 60, 1 << 63} {
		if _, err := Allocate(size); err == nil {
			t.Errorf("%d bytes were granted", size)
		}
	}
}
