package inputs

import (
	"fmt"
	"math/bits"
	"slices"

	"halftwist/eval"
	"halftwist/position"
	bb "halftwist/variants/standard/internal/bitboard"
)

type (
	square = position.Square
	color  = position.Color
)

// featureSet shows a network each piece on its square, by bucketed rows, and perhaps
// the threats and pawn pairs too, by common rows.
type featureSet struct {
	threats     bool
	kingBuckets int
	// perspectives holds each side's perspective for each square of its king.
	perspectives [2][64]perspective
}

// perspective is how a side sees the board: from its own end, and mirrored when its king
// is on the e to h files.
type perspective struct {
	kingBucket uint8
	// flip is what to XOR a square with. Black's perspective also sets swapColors.
	flip uint8
}

const (
	// swapColors holds the bits above the square in which rows keep the pieces' colours.
	swapColors = 0xc0
	// bucketRows has the viewer's pawns on each square, on to its king, and then the
	// same for the opponent's pieces.
	bucketRows = 2 * 6 * 64
)

// New returns the feature set "chess-men" or "chess-threats".
// The king buckets are those of the king on a1 to d1, up to a8 to d8.
func New(name string, kingBuckets [32]uint8) (eval.FeatureSet, error) {
	if name != "chess-men" && name != "chess-threats" {
		return nil, fmt.Errorf("chess has no inputs called %q", name)
	}
	set := &featureSet{threats: name == "chess-threats", kingBuckets: int(slices.Max(kingBuckets[:])) + 1}
	for side := range set.perspectives {
		for king := range 64 {
			flip := side*(56|swapColors) | king>>2&1*7
			seen := (king ^ flip) & 63
			set.perspectives[side][king] = perspective{kingBuckets[seen/8*4+seen%8], uint8(flip)}
		}
	}
	return set, nil
}

func (s *featureSet) Layout() eval.FeatureLayout {
	layout := eval.FeatureLayout{BucketRows: bucketRows, CacheEntries: 2 * 2 * s.kingBuckets}
	if s.threats {
		layout.CommonRows = threatRows + pairRows
	}
	return layout
}

func (p perspective) side() color { return color(p.flip >> 7) }

// cacheEntry numbers the perspectives.
func (p perspective) cacheEntry() int { return int(p.kingBucket)*4 + int(p.side())*2 + int(p.flip&1) }

// piecePlanes holds the first row of each piece within a king bucket, for each viewer.
var piecePlanes = [2][position.PieceLimit]uint16{
	{1: 0, 64, 128, 192, 256, 320, 9: 384, 448, 512, 576, 640, 704},
	{9: 0, 64, 128, 192, 256, 320, 1: 384, 448, 512, 576, 640, 704},
}

func (p perspective) pieceRow(piece position.Piece, sq square) uint16 {
	return uint16(p.kingBucket)*bucketRows + piecePlanes[p.side()][piece%position.PieceLimit] + (uint16(sq)^uint16(p.flip))&63
}

// outputBucket picks an output layer by the number of pieces.
func outputBucket(pieces int) int { return (pieces - 1) / 4 % eval.OutputBuckets }

// emptySnapshot is only read.
var emptySnapshot snapshot

func (s *featureSet) Describe(packed []byte, deltas *[2]eval.Delta) (int, bool) {
	var now snapshot
	if !now.unpack(packed) {
		return 0, false
	}
	s.complete(&now)
	for side, p := range now.perspectives {
		deltas[side].Start(eval.FromKnown)
		for set := now.Occupied(); set != 0; set &= set - 1 {
			deltas[side].Bucketed.Added.Add(p.pieceRow(now.Mailbox[bb.First(set)], bb.First(set)))
		}
	}
	if s.threats {
		now.lists(deltas).list(emptySnapshot.scene(), now.scene())
	}
	return outputBucket(bits.OnesCount64(now.Occupied())), true
}
