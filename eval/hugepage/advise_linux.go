package hugepage

import "golang.org/x/sys/unix"

// Advise asks for huge pages. It may fail: ordinary pages are only slower.
func Advise(memory []byte) { _ = unix.Madvise(memory, unix.MADV_HUGEPAGE) }
