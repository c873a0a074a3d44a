//go:build !unix && !windows

package memory

func reserve(size int) (bytes []byte, release func(), err error) {
	return make([]byte, size), func() {}, nil
}
