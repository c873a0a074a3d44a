package teacher

import (
	"bufio"
	"encoding/binary"
	"errors"
	"unsafe"
)

var errTooShort = errors.New("it is too short")

// reader reads the parts of a file until one fails.
type reader struct {
	source *bufio.Reader
	err    error
}

// plain reads little-endian numbers.
func (r *reader) plain(part any) {
	if r.err == nil && binary.Read(r.source, binary.LittleEndian, part) != nil {
		r.err = errTooShort
	}
}

// numbers returns the numbers that some rows are made of.
func numbers[N, Row any](rows []Row) []N {
	var n N
	return unsafe.Slice((*N)(unsafe.Pointer(&rows[0])), len(rows)*int(unsafe.Sizeof(rows[0])/unsafe.Sizeof(n)))
}

// readPacked reads a tag, a length in bytes, and numbers in signed LEB128.
func readPacked[N int16 | int32](r *reader, values []N) {
	const tag = "COMPRESSED_LEB128"
	var header struct {
		Tag    [len(tag)]byte
		Length uint32
	}
	if r.plain(&header); r.err != nil {
		return
	}
	left := int64(header.Length)
	for i := 0; i < len(values) && string(header.Tag[:]) == tag; i++ {
		value, bits := int64(0), 0
		for more := true; more && bits < 35; bits, left = bits+7, left-1 {
			b, err := r.source.ReadByte()
			if err != nil {
				r.err = errTooShort
				return
			}
			value, more = value|int64(b&127)<<bits, b > 127
		}
		values[i] = N(value << (64 - bits) >> (64 - bits))
	}
	if left != 0 || string(header.Tag[:]) != tag {
		r.err = errors.New("its packed weights are of another size")
	}
}
