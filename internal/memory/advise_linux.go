package memory

import "golang.org/x/sys/unix"

// adviseHugePages asks for huge pages. It may fail: ordinary pages are only slower.
func adviseHugePages(memory []byte) { _ = unix.Madvise(memory, unix.MADV_HUGEPAGE) }
