package standard

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"

	"halftwist/eval"
	"halftwist/position"
)

// featureSet shows a network each piece on its square, by zoned rows, and perhaps
// the threats and pawn pairs too, by common rows.
type featureSet struct {
	threats bool
	zones   int
	// lenses holds each side's lens for each square of its king.
	lenses [2][64]lens
}

// lens is how a side sees the board: from its own end, and mirrored when its king
// is on the e to h files.
type lens struct {
	zone uint8
	// flip is what to XOR a square with. Black's view also sets swapColors.
	flip uint8
}

const (
	// swapColors holds the bits above the square in which rows keep pieces's colours.
	swapColors = 0xc0
	// zoneRows has the viewer's pawns on each square, on to its king, and then the
	// same for the opponent's pieces.
	zoneRows = 2 * 6 * 64
	// packedSize has the occupied squares, and a nibble for each piece in their order.
	packedSize = 8 + 32/2
)

// FeatureSet implements eval.FeatureBoard. The sets are "chess-men" and
// "chess-threats". The zones are those of the king on a1 to d1, up to a8 to d8.
func (b *Board) FeatureSet(name string, zones [32]uint8) (eval.FeatureSet, error) {
	if name != "chess-men" && name != "chess-threats" {
		return nil, fmt.Errorf("chess has no inputs called %q", name)
	}
	set := &featureSet{threats: name == "chess-threats", zones: int(slices.Max(zones[:])) + 1}
	for side := range set.lenses {
		for king := range 64 {
			flip := side*(56|swapColors) | king>>2&1*7
			seen := (king ^ flip) & 63
			set.lenses[side][king] = lens{zones[seen/8*4+seen%8], uint8(flip)}
		}
	}
	return set, nil
}

func (s *featureSet) Layout() eval.FeatureLayout {
	layout := eval.FeatureLayout{BucketRows: zoneRows, CacheEntries: 2 * 2 * s.zones}
	if s.threats {
		layout.CommonRows = threatRows + pairRows
	}
	return layout
}

func (l lens) side() color { return color(l.flip >> 7) }

// slot numbers the lenses.
func (l lens) slot() int { return int(l.zone)*4 + int(l.side())*2 + int(l.flip&1) }

// piecePlanes holds the first row of each piece within a zone, for each viewer.
var piecePlanes = [2][position.PieceLimit]uint16{
	{1: 0, 64, 128, 192, 256, 320, 9: 384, 448, 512, 576, 640, 704},
	{9: 0, 64, 128, 192, 256, 320, 1: 384, 448, 512, 576, 640, 704},
}

func (l lens) pieceRow(piece position.Piece, sq square) uint16 {
	return uint16(l.zone)*zoneRows + piecePlanes[l.side()][piece%position.PieceLimit] + (uint16(sq)^uint16(l.flip))&63
}

// headOf picks an output layer by the number of pieces.
func headOf(pieces int) int { return (pieces - 1) / 4 % eval.OutputBuckets }

// AppendPacked implements eval.FeatureBoard.
func (b *Board) AppendPacked(data []byte) []byte {
	var packed [packedSize]byte
	occupied, turn := b.Occupied(), b.State().Turn
	if turn == position.Black {
		occupied = bits.ReverseBytes64(occupied)
	}
	binary.LittleEndian.PutUint64(packed[:], occupied)
	for i := 0; occupied != 0; i, occupied = i+1, occupied&(occupied-1) {
		piece := b.squares[(first(occupied)^56*square(turn))&63]
		packed[8+i/2%16] |= (byte(piece) ^ byte(turn)<<3) << (i % 2 * 4)
	}
	return append(data, packed[:]...)
}

// unpack fills an empty sight, and reports whether the position is possible.
func (s *sight) unpack(packed []byte) bool {
	if len(packed) != packedSize {
		return false
	}
	occupied := binary.LittleEndian.Uint64(packed)
	pieces, more := binary.LittleEndian.Uint64(packed[8:]), binary.LittleEndian.Uint64(packed[16:])
	const realPieces = 0x7e7e
	seen := 0
	for set := occupied; set != 0; set &= set - 1 {
		s.put(position.Placed{Piece: position.Piece(pieces & 15), Square: first(set)})
		seen |= 1 << (pieces & 15)
		pieces, more = pieces>>4|more<<60, more>>4
	}
	pawns := s.of(position.White, position.Pawn) | s.of(position.Black, position.Pawn)
	return seen&^realPieces == 0 && pawns&lastRanks == 0 &&
		bits.OnesCount64(s.of(position.White, position.King)) == 1 && bits.OnesCount64(s.of(position.Black, position.King)) == 1
}

// emptySight is only read.
var emptySight sight

func (s *featureSet) Describe(packed []byte, views *[2]eval.Delta) (head int, ok bool) {
	var now sight
	if !now.unpack(packed) {
		return 0, false
	}
	s.complete(&now)
	for side, l := range now.lenses {
		views[side].Start(eval.FromKnown)
		for set := now.occupied(); set != 0; set &= set - 1 {
			views[side].Bucketed.Added.Add(l.pieceRow(now.squares[first(set)], first(set)))
		}
	}
	if s.threats {
		listCommon(&emptySight, &now, 0, now.lenses, &views[0].Common, &views[1].Common)
	}
	return headOf(bits.OnesCount64(now.occupied())), true
}
