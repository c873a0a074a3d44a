package syzygy

import (
	"bytes"
	"errors"

	"halftwist/position"
)

// fileKind says which of an ending's two files is meant.
type fileKind uint8

const (
	resultFile fileKind = iota
	distanceFile
	fileKinds
)

func (k fileKind) suffix() string { return [...]string{".rtbw", ".rtbz"}[k] }
func (k fileKind) magic() string  { return [...]string{"\x71\xe8\x23\x5d", "\xd7\x66\x0c\xa5"}[k] }

// checksumBytes end every file, after the last aligned block.
const checksumBytes = 16

// The flags of a part. All but the last concern distances only.
const (
	blackToMove   = 1 << 0
	hasLegend     = 1 << 1
	winsInPlies   = 1 << 2 // otherwise in whole moves
	lossesInPlies = 1 << 3
	wideLegend    = 1 << 4
	isUniform     = 1 << 7
)

// part holds the positions of one side to move and one leading pawn's column.
type part struct {
	layout
	stream
	flags uint64
	// legend turns a stored value into a distance. It has a list each for wins,
	// losses, cursed wins and blessed losses.
	legend [4][]uint16
}

// contents is a parsed file.
type contents struct {
	// parts has an entry for each side within each column.
	parts []part
	sides int
}

// parse reads a file's header and finds its sections. It touches little else,
// so it costs about the same for a file of any size.
func parse(data []byte, kind fileKind, m material) (*contents, error) {
	c := &cursor{data: data}
	if string(c.take(4)) != kind.magic() {
		return nil, errors.New("it does not begin like a Syzygy " + kind.suffix() + " file")
	}
	c.take(1) // repeats what the list of pieces says
	t := &contents{sides: 1}
	if kind == resultFile && !m.symmetric() {
		t.sides = 2
	}
	err := t.readLayouts(c, m)
	if err == nil {
		err = t.readCodes(c, kind)
	}
	if err == nil {
		t.findSections(c)
	}
	checksum := c.take(checksumBytes)
	switch {
	case c.short:
		return nil, errShort
	case err != nil:
		return nil, err
	case c.at != uint64(len(data)):
		return nil, errors.New("it is longer than its header says")
	case bytes.Count(checksum, []byte{0}) == checksumBytes:
		return nil, errors.New("it ends in zeros, like an unfinished download")
	}
	return t, t.checkEnds()
}

func (t *contents) readLayouts(c *cursor, m material) error {
	columns := 1
	if m.hasPawns() {
		columns = pawnColumns
	}
	for pawnColumn := range columns {
		// Each byte holds White's entry in its low half and Black's in its high.
		leadPlaces, pawnPlaces := c.number(1), uint64(0)
		if m.pawns(position.White) > 0 && m.pawns(position.Black) > 0 {
			pawnPlaces = c.number(1)
		}
		listed := c.take(uint64(m.pieces()))
		for side := range t.sides {
			shift := 4 * side
			pieces := make([]position.Piece, len(listed))
			for i, both := range listed {
				pieces[i] = position.Piece(both >> shift & 15) // the format's codes are ours
			}
			l, err := newLayout(m, pieces, int(leadPlaces>>shift&15), int(pawnPlaces>>shift&15), pawnColumn)
			if err != nil {
				return err
			}
			t.parts = append(t.parts, part{layout: l})
			if m.hasPawns() && pieces[0] != t.parts[0].pieces[0] {
				return errOrder
			}
		}
	}
	c.align(2)
	return nil
}

func (t *contents) readCodes(c *cursor, kind fileKind) error {
	for i := range t.parts {
		p := &t.parts[i]
		p.flags = c.number(1)
		if p.uniform = p.flags&isUniform != 0; p.uniform {
			p.value = int(c.number(1))
		} else if err := p.readCode(c); err != nil {
			return err
		}
	}
	if kind == distanceFile {
		for i := range t.parts {
			t.parts[i].readLegend(c)
		}
		c.align(2)
	}
	return nil
}

func (p *part) readLegend(c *cursor) {
	if p.flags&hasLegend == 0 {
		return
	}
	width := uint64(1)
	if p.flags&wideLegend != 0 {
		width = 2
		c.align(2)
	}
	for i := range p.legend {
		p.legend[i] = make([]uint16, c.number(width))
		for j := range p.legend[i] {
			p.legend[i][j] = uint16(c.number(width))
		}
	}
}

// findSections relies on a uniform part having no blocks.
func (t *contents) findSections(c *cursor) {
	for i := range t.parts {
		if p := &t.parts[i]; !p.uniform {
			p.signposts = c.take(((p.size-1)>>p.spanShift + 1) * signpostBytes)
		}
	}
	for i := range t.parts {
		p := &t.parts[i]
		p.counts = c.take(2 * (p.blocks + p.spareCounts))
	}
	c.align(blockAlign)
	for i := range t.parts {
		p := &t.parts[i]
		p.data = c.data[c.at:]
		c.take(p.blocks << p.blockShift)
		c.align(blockAlign)
	}
}

var errData = errors.New("its compressed data is damaged")

// checkEnds decodes the first and the last value of each part.
func (t *contents) checkEnds() error {
	for i := range t.parts {
		p := &t.parts[i]
		for _, index := range [...]uint64{0, p.size - 1} {
			if _, ok := p.at(index); !ok {
				return errData
			}
		}
	}
	return nil
}
