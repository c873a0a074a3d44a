package memory

import (
	"errors"
	"math"
	"runtime"
)

// Block is zeroed memory that the collector does not scan, so it must hold no
// pointers. Its bytes are valid until Free, or until the Block is unreachable.
type Block struct {
	bytes   []byte
	release func()
	cleanup runtime.Cleanup
}

// Allocate returns a block of the given positive size.
func Allocate(size uint64) (*Block, error) {
	if size > math.MaxInt/2 {
		return nil, errors.New("it exceeds this system's address space")
	}
	bytes, release, err := reserve(int(size))
	if err != nil {
		return nil, err
	}
	b := &Block{bytes: bytes, release: release}
	b.cleanup = runtime.AddCleanup(b, func(release func()) { release() }, release)
	return b, nil
}

// Bytes returns the block's memory.
func (b *Block) Bytes() []byte { return b.bytes }

// Free gives the memory back. It must be called only once.
func (b *Block) Free() {
	b.cleanup.Stop()
	b.release()
	b.bytes = nil
}
