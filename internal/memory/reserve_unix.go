//go:build unix

package memory

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// hugePage is the alignment that lets a whole block lie in huge pages.
const hugePage = 2 << 20

func reserve(size int) (bytes []byte, release func(), err error) {
	if err := checkQuota(size); err != nil {
		return nil, nil, err
	}
	mapping, err := unix.Mmap(-1, 0, size+hugePage, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil, nil, err
	}
	bytes = mapping[-uintptr(unsafe.Pointer(&mapping[0]))%hugePage:][:size]
	adviseHugePages(bytes)
	return bytes, func() { _ = unix.Munmap(mapping) }, nil
}
