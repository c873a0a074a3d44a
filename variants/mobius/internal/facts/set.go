package facts

import (
	"encoding/binary"
	"fmt"

	"halftwist/eval"
	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
	"halftwist/variants/mobius/internal/layout"
)

// featureSetName is the name that network files keep for the rows of facts.go.
const featureSetName = "mobius-facts"

// New returns the feature set of a name. The one set is "mobius-facts", which has one king bucket.
func New(name string, kingBuckets [32]uint8) (eval.FeatureSet, error) {
	switch {
	case name != featureSetName:
		return nil, fmt.Errorf("the inputs %q are not for Möbius Chess, which has %q", name, featureSetName)
	case kingBuckets != [32]uint8{}:
		return nil, fmt.Errorf("the inputs %q have one king bucket only: use --kingBuckets 1", name)
	}
	return featureSet{}, nil
}

// AppendPacked appends a position as training data keeps it. Each piece takes two bytes,
// and zeros fill the rest.
func AppendPacked(data []byte, l *layout.Layout, turn color) []byte {
	var room [layout.MostPieces]position.Placed
	pieces := l.AppendPieces(room[:0])
	for _, piece := range pieces {
		p := position.NewPiece(piece.Piece.Color()^turn, piece.Piece.Kind())
		sq := (piece.Square + square(turn)*strip.Squares/2) % strip.Squares
		data = binary.LittleEndian.AppendUint16(data, uint16(p)*position.SquareLimit+uint16(sq))
	}
	return append(data, make([]byte, 2*(layout.MostPieces-len(pieces)))...)
}

// unpack fills an empty layout, and reports whether the pieces could stand so.
func unpack(l *layout.Layout, packed []byte) bool {
	if len(packed) != 2*layout.MostPieces {
		return false
	}
	var room [layout.MostPieces]position.Placed
	pieces := room[:0]
	for ; len(packed) > 0; packed = packed[2:] {
		if code := binary.LittleEndian.Uint16(packed); code != 0 {
			pieces = append(pieces, position.Placed{Piece: piece(code / position.SquareLimit), Square: square(code % position.SquareLimit)})
		}
	}
	if layout.Check(pieces) != nil {
		return false
	}
	for slot, piece := range pieces {
		l.Put(piece.Piece, piece.Square, uint8(slot))
	}
	return true
}

type featureSet struct{}

func (featureSet) Layout() eval.FeatureLayout {
	return eval.FeatureLayout{BucketRows: 2 * armies, CommonRows: factCount, CacheEntries: 2}
}

func (featureSet) NewTracker() eval.FeatureTracker { return new(tracker) }

func (featureSet) Describe(packed []byte, perspectives *[2]eval.Delta) (bucket int, ok bool) {
	var l layout.Layout
	if !unpack(&l, packed) {
		return 0, false
	}
	var s sheet
	var reaches [2]layout.Reach
	s.update(&l, position.White, 0, &reaches)
	perspectives[position.White].Start(0)
	perspectives[position.Black].Start(1)
	s.listChanges(&sheet{}, perspectives)
	return outputBucket(&l, position.White), true
}

// outputBucket picks an output layer by who has a queen, and by the number of rooks.
func outputBucket(l *layout.Layout, mover color) int {
	ours, theirs := layout.One(l.PiecesOf(mover, position.Queen) != 0), layout.One(l.PiecesOf(mover^1, position.Queen) != 0)
	rooks := min((l.PiecesOf(position.White, position.Rook) | l.PiecesOf(position.Black, position.Rook)).Count(), 4)
	return int([4][5]uint8{{0, 1, 1, 2, 2}, {3, 3, 3, 3, 3}, {4, 4, 4, 4, 4}, {5, 5, 6, 6, 7}}[(ours+2*theirs)&3][rooks])
}
