package mobius

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"unsafe"

	"halftwist/eval"
	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
)

// featureSetName is the name that network files keep for the rows of facts.go.
const featureSetName = "mobius-facts"

// mostPieces bounds the pieces on a board, and so their slots.
const mostPieces = 2 * (pawnsPerSide + 4)

var _ eval.FeatureBoard = (*Board)(nil)

// FeatureSet implements eval.FeatureBoard. The one set is "mobius-facts", which has one zone.
func (b *Board) FeatureSet(name string, zones [32]uint8) (eval.FeatureSet, error) {
	switch {
	case name != featureSetName:
		return nil, fmt.Errorf("the inputs %q are not for Möbius Chess, which has %q", name, featureSetName)
	case zones != [32]uint8{}:
		return nil, fmt.Errorf("the inputs %q have one king bucket only: use --zones 1", name)
	}
	return featureSet{}, nil
}

// AppendPacked implements eval.FeatureBoard. Each piece takes two bytes, and zeros fill the rest.
func (b *Board) AppendPacked(data []byte) []byte {
	var room [mostPieces]position.Placed
	turn := b.State().Turn
	for _, piece := range b.AppendPieces(room[:0]) {
		p := position.NewPiece(piece.Piece.Color()^turn, piece.Piece.Kind())
		sq := (piece.Square + square(turn)*strip.Squares/2) % strip.Squares
		data = binary.LittleEndian.AppendUint16(data, uint16(p)*position.SquareLimit+uint16(sq))
	}
	return append(data, make([]byte, 2*(mostPieces-int(b.State().Pieces)))...)
}

// unpack fills an empty layout, and reports whether the pieces could stand so.
func (l *layout) unpack(packed []byte) bool {
	if len(packed) != 2*mostPieces {
		return false
	}
	var room [mostPieces]position.Placed
	pieces := room[:0]
	for ; len(packed) > 0; packed = packed[2:] {
		if code := binary.LittleEndian.Uint16(packed); code != 0 {
			pieces = append(pieces, position.Placed{Piece: piece(code / position.SquareLimit), Square: square(code % position.SquareLimit)})
		}
	}
	if checkPieces(pieces) != nil {
		return false
	}
	for slot, piece := range pieces {
		l.put(piece.Piece, piece.Square, uint8(slot))
	}
	return true
}

type featureSet struct{}

func (featureSet) Layout() eval.FeatureLayout {
	return eval.FeatureLayout{BucketRows: 2 * armies, CommonRows: factCount, CacheEntries: 2}
}

func (featureSet) NewTracker() eval.FeatureTracker { return new(tracker) }

func (featureSet) Describe(packed []byte, views *[2]eval.Delta) (head int, ok bool) {
	var l layout
	if !l.unpack(packed) {
		return 0, false
	}
	var s sheet
	var reaches [2]reach
	s.update(&l, white, 0, &reaches)
	views[white].Start(0)
	views[black].Start(1)
	s.listChanges(&sheet{}, views)
	return l.head(white), true
}

// head picks an output layer by who has a queen, and by the number of rooks.
func (l *layout) head(mover color) int {
	ours, theirs := one(l.piecesOf(mover, queen) != 0), one(l.piecesOf(mover^1, queen) != 0)
	rooks := min((l.piecesOf(white, rook) | l.piecesOf(black, rook)).count(), 4)
	return int([4][5]uint8{{0, 1, 1, 2, 2}, {3, 3, 3, 3, 3}, {4, 4, 4, 4, 4}, {5, 5, 6, 6, 7}}[(ours+2*theirs)&3][rooks])
}

// tracker keeps a sheet for each ply, and lists the facts in which two differ.
type tracker struct {
	board   *Board
	reaches [2]reach
	sheets  [eval.MaxLine + 1]sheet
}

// Reset implements eval.FeatureTracker. The spare sums hold the last root's.
func (t *tracker) Reset(root position.Position, views *[2]eval.Delta) {
	earlier := t.sheets[0]
	t.board, t.sheets[0] = root.(*Board), sheet{}
	views[white].Start(0)
	views[black].Start(1)
	t.describe(&t.sheets[0], &earlier, views)
}

// Advance implements eval.FeatureTracker. It goes to the end of the line in one step.
func (t *tracker) Advance(line []position.Change, known int, views *[2]eval.Delta) int {
	s, earlier := &t.sheets[len(line)], &t.sheets[known]
	*s = *earlier
	views[white].Start(eval.FromKnown)
	views[black].Start(eval.FromKnown)
	t.describe(s, earlier, views)
	return len(line)
}

func (t *tracker) describe(s, earlier *sheet, views *[2]eval.Delta) {
	b, state := t.board, t.board.State()
	s.update(&b.layout, state.Turn, state.PawnKey, &t.reaches)
	s.listChanges(earlier, views)
	if !state.InCheck {
		known := b.threatsEntry()
		known.key, known.set = state.Key, t.reaches[state.Turn&1^1].all
	}
}

// Head implements eval.FeatureTracker.
func (t *tracker) OutputBucket() int { return t.board.head(t.board.State().Turn) }

// listChanges adds to the views what turns an earlier sheet into this one.
func (s *sheet) listChanges(earlier *sheet, views *[2]eval.Delta) {
	if s.armies != earlier.armies {
		for i := range 2 * len(views) {
			// Each view has its own side's army, and then the other's.
			zoned, whose := &views[i/2].Bucketed, i%2
			zoned.Added.Add(uint16(whose*armies) + s.armies[i/2^whose] - 1)
			if gone := earlier.armies[i/2^whose]; gone != 0 {
				zoned.Removed.Add(uint16(whose*armies) + gone - 1)
			}
		}
	}
	// Four facts are compared at once, and 64 are marked in one word.
	const (
		words     = unsafe.Sizeof(facts{}) / 8
		low, high = 0x7fff_7fff_7fff_7fff, 0x8000_8000_8000_8000
	)
	now, before := (*[words]uint64)(unsafe.Pointer(&s.facts)), (*[words]uint64)(unsafe.Pointer(&earlier.facts))
	for first := 0; first < len(now); first += 16 {
		a, b := (*[16]uint64)(now[first:]), (*[16]uint64)(before[first:])
		var differ uint64
		for i := 0; i < len(a); i += 4 {
			differ = differ>>4 | ((a[i]^b[i])+low)&high>>3 | ((a[i+1]^b[i+1])+low)&high>>2 | ((a[i+2]^b[i+2])+low)&high>>1 | ((a[i+3]^b[i+3])+low)&high
		}
		for ; differ != 0; differ &= differ - 1 {
			bit := uint(bits.TrailingZeros64(differ))
			place := (bit%16*4 + bit/16) % 64
			come, gone := (*[64]uint16)(unsafe.Pointer(a))[place], (*[64]uint16)(unsafe.Pointer(b))[place]
			added, removed := &views[come&1].Common.Added, &views[gone&1].Common.Removed
			added.Rows[uint8(added.Count)], removed.Rows[uint8(removed.Count)] = come/2, gone/2
			added.Count += one(come/2 != 0)
			removed.Count += one(gone/2 != 0)
		}
	}
}
