package hugepage

import "golang.org/x/sys/unix"

// advise may fail: ordinary pages are only slower.
func advise(memory []byte) { _ = unix.Madvise(memory, unix.MADV_HUGEPAGE) }
