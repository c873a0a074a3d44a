//go:build !unix

package syzygy

func adviseRandom([]byte) {}
