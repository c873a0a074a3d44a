//go:build unix

package syzygy

import "golang.org/x/sys/unix"

// adviseRandom turns off reading ahead: a probe needs only one block.
func adviseRandom(mapping []byte) { _ = unix.Madvise(mapping, unix.MADV_RANDOM) }
