package syzygy

import (
	"encoding/binary"
	"errors"
)

var errShort = errors.New("it is shorter than its header says")

// cursor reads a file from the front. Past the end it yields zeros and empty
// slices and sets short, so that a parser need check only now and then.
type cursor struct {
	data  []byte
	at    uint64
	short bool
}

func (c *cursor) take(n uint64) []byte {
	if c.short || n > uint64(len(c.data))-c.at {
		c.short = true
		return nil
	}
	c.at += n
	return c.data[c.at-n : c.at]
}

// number reads a little-endian number of up to eight bytes.
func (c *cursor) number(bytes uint64) uint64 {
	var word [8]byte
	copy(word[:], c.take(bytes))
	return binary.LittleEndian.Uint64(word[:])
}

func (c *cursor) align(to uint64) { c.take(-c.at % to) }
