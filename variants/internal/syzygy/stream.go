package syzygy

import (
	"encoding/binary"
	"errors"
)

const (
	// maxCodeBits bounds a Huffman code, and maxSymbols a dictionary.
	maxCodeBits = 32
	maxSymbols  = 1 << 12
	// maxRun bounds the values in a block, and so in a symbol.
	maxRun = 1 << 16
	// leaf, as a symbol's second half, says that the first is a value.
	leaf = maxSymbols - 1

	signpostBytes = 6
	blockAlign    = 64
)

var (
	errCode       = errors.New("its compression code is impossible")
	errDictionary = errors.New("its dictionary is impossible")
)

// stream is a compressed list of values. It is cut into blocks of equal size,
// each a row of symbols in a canonical Huffman code. A symbol stands for one
// value, or for two other symbols in a row.
type stream struct {
	// A uniform stream is one value throughout, and has nothing else.
	uniform bool
	value   int

	// There is a signpost for each 1<<spanShift values. It gives the block of the
	// middle one, and its place there.
	spanShift uint64
	signposts []byte
	// counts holds each block's number of values, less one. A few spare entries
	// follow, for the last signpost to point at.
	counts              []byte
	blocks, spareCounts uint64
	blockShift          uint64
	// data runs on to the end of the file, so that reading ahead is safe.
	data []byte

	shortestCode uint64
	codes        []codeRange // by length, from the shortest
	symbols      []symbol
}

// codeRange describes the codes of one length. Longer codes are lower numbers.
type codeRange struct {
	lowest      uint64 // aligned to the top bit
	firstSymbol uint64
}

type symbol struct {
	first, second uint16
	values        int32
}

// readCode reads the sizes, the code and the dictionary.
func (s *stream) readCode(c *cursor) error {
	s.blockShift, s.spanShift = c.number(1), c.number(1)
	s.spareCounts, s.blocks = c.number(1), c.number(4)
	longest := c.number(1)
	s.shortestCode = c.number(1)
	if s.blockShift > 16 || s.spanShift == 0 || s.spanShift > 32 ||
		s.shortestCode == 0 || s.shortestCode > longest || longest > maxCodeBits {
		return errCode
	}
	s.codes = make([]codeRange, longest-s.shortestCode+1)
	for i := range s.codes {
		s.codes[i].firstSymbol = c.number(2)
	}
	// Symbols are numbered from the longest codes, which start at zero.
	var lowest uint64
	for i := len(s.codes) - 2; i >= 0; i-- {
		length := s.shortestCode + uint64(i)
		lowest = (lowest + s.codes[i].firstSymbol - s.codes[i+1].firstSymbol) / 2
		if s.codes[i].firstSymbol < s.codes[i+1].firstSymbol || lowest>>length != 0 {
			return errCode
		}
		s.codes[i].lowest = lowest << (64 - length)
	}
	return s.readDictionary(c)
}

func (s *stream) readDictionary(c *cursor) error {
	count := c.number(2)
	if count == 0 || count > maxSymbols {
		return errDictionary
	}
	s.symbols = make([]symbol, count)
	for i := range s.symbols {
		halves := c.number(3)
		s.symbols[i] = symbol{first: uint16(halves % maxSymbols), second: uint16(halves / maxSymbols)}
	}
	c.align(2)
	for i := range uint16(count) {
		if s.measure(i) > maxRun {
			return errDictionary
		}
	}
	return nil
}

// measure counts the values that a symbol stands for. The count is above maxRun
// if the symbol is missing or contains itself.
func (s *stream) measure(i uint16) int32 {
	if int(i) >= len(s.symbols) {
		return maxRun + 1
	}
	sym := &s.symbols[i]
	if sym.second == leaf {
		sym.values = 1
	} else if sym.values == 0 {
		sym.values = maxRun + 1
		sym.values = min(s.measure(sym.first)+s.measure(sym.second), maxRun+1)
	}
	return sym.values
}

// at returns a value, or false if the file is damaged.
func (s *stream) at(index uint64) (int, bool) {
	if s.uniform {
		return s.value, true
	}
	block, skip, ok := s.locate(index)
	if !ok {
		return 0, false
	}
	data := s.data[block<<s.blockShift:]
	for bit := uint64(0); bit < 8<<s.blockShift; {
		window := binary.BigEndian.Uint64(data[bit/8:]) << (bit % 8)
		i := 0
		for window < s.codes[i].lowest {
			i++
		}
		length := s.shortestCode + uint64(i)
		number := s.codes[i].firstSymbol + (window-s.codes[i].lowest)>>((64-length)%64)
		if number >= uint64(len(s.symbols)) {
			break
		}
		sym := s.symbols[number]
		if skip < int64(sym.values) {
			return s.expand(sym, int32(skip)), true
		}
		skip -= int64(sym.values)
		bit += length
	}
	return 0, false
}

// locate finds the block that holds a value, and how many come before it there.
func (s *stream) locate(index uint64) (block uint64, skip int64, ok bool) {
	signpost := s.signposts[index>>s.spanShift*signpostBytes:]
	span := uint64(1) << s.spanShift
	block = uint64(binary.LittleEndian.Uint32(signpost))
	skip = int64(binary.LittleEndian.Uint16(signpost[4:])) + int64(index&(span-1)) - int64(span/2)
	if block >= s.blocks+s.spareCounts {
		return 0, 0, false
	}
	for skip < 0 && block > 0 {
		block--
		skip += s.valuesIn(block)
	}
	for block < s.blocks && skip >= s.valuesIn(block) {
		skip -= s.valuesIn(block)
		block++
	}
	return block, skip, skip >= 0 && block < s.blocks
}

func (s *stream) valuesIn(block uint64) int64 {
	return int64(binary.LittleEndian.Uint16(s.counts[2*block:])) + 1
}

// expand returns one of the values that a symbol stands for.
func (s *stream) expand(sym symbol, skip int32) int {
	for sym.second != leaf {
		if first := s.symbols[sym.first]; skip < first.values {
			sym = first
		} else {
			sym, skip = s.symbols[sym.second], skip-first.values
		}
	}
	return int(sym.first)
}
