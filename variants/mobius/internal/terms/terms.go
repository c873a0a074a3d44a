package terms

import (
	"io"

	"halftwist/variants/mobius/internal/layout"
)

// term numbers a fact about one side. Each constant starts a block that runs up
// to the next. None tells up from down, left from right or White from Black, so
// the evaluation has all the symmetries of the game.
//
// "By turn" blocks have a second half for the side to move, and "by kind" blocks
// one for the queen. Changing a term needs a new version of the weights file.
type term = int

// The army.
const (
	termOnMove    term = 0
	termPawns          = termOnMove + 1
	termRooks          = termPawns + 1
	termQueens         = termRooks + 1
	termPieces         = termQueens + 1 // by 0-2 queens and 0-2 rooks
	termPawnCount      = termPieces + 9 // 0-3 pawns
)

// The pawns of one arc, the half of the ring between the two back rows.
const (
	termArcPawns      term = termPawnCount + 4                         // by 0-4 of ours and 0-4 of theirs
	termPawnShape          = termArcPawns + 25                         // by path and support
	termPawnRank           = termPawnShape + layout.PawnPaths*supports // by edge lane and band
	termAdvance            = termPawnRank + 2*advanceBands             // ranks, by path
	termLooseAdvance       = termAdvance + layout.PawnPaths            // ranks of a pawn that none guards
	termPasserLate         = termLooseAdvance + 1                      // ranks beyond 24
	termPasserNear         = termPasserLate + 1                        // ranks beyond 33
	termLinkedAdvance      = termPasserNear + 1                        // ranks of a passer with a pawn at hand
	termDoubled            = termLinkedAdvance + 1
	termStagger            = termDoubled + 1 // by middle pair of lanes and gap between their pawns
)

// Each rook and queen.
const (
	termFaces    term = termStagger + 2*gapBands     // by kind and what ends its lane
	termMobility      = termFaces + 2*ends           // by kind, edge lane and 0-7 short moves
	termOutpost       = termMobility + 2*2*8         // by kind and advance
	termHaunts        = termOutpost + 2*advanceBands // by kind, lanes (0, 1, more) and gap from their king
)

// The king.
const (
	termKingEdge      term = termHaunts + 2*3*gapBands
	termKingAdvance        = termKingEdge + 1       // ranks
	termKingsApart         = termKingAdvance + 1    // steps, for the side with more material
	termShelter            = termKingsApart + 1     // by neighbouring lane and cover
	termFlights            = termShelter + 2*covers // 0-5
	termRingAttacks        = termFlights + 6        // attacked squares beside it
	termRingHoles          = termRingAttacks + 1    // those that it alone guards
	termSafeCheck          = termRingHoles + 1      // that we can give: by turn, kind and contact
	termNearOwnPawn        = termSafeCheck + 8      // ranks, then ranks up to 4
	termNearTheirPawn      = termNearOwnPawn + 2    // likewise
)

// Attacks on pieces.
const (
	termHangingPawns term = termNearTheirPawn + 2 // theirs, by turn
	termHangingPiece      = termHangingPawns + 2  // by turn
	termHarriedPiece      = termHangingPiece + 2  // attacked by a lesser piece, by turn
	termLoosePawns        = termHarriedPiece + 2  // ours that nothing guards
	termLoosePieces       = termLoosePawns + 1
	termPressedPawns      = termLoosePieces + 1 // theirs, attacked and guarded by no pawn
)

// The leading passed pawn of each arc.
const (
	termEscort       term = termPressedPawns + 1                // our king's steps to it, then steps up to 4
	termPursuit           = termEscort + 2                      // their king's, likewise
	termPasserAhead       = termPursuit + 2                     // its ranks, by what is first in its path
	termPasserBehind      = termPasserAhead + layout.Occupants  // its ranks, by what is first behind
	termPasserHeld        = termPasserBehind + layout.Occupants // its ranks, if it cannot step safely
	termOutrunsKing       = termPasserHeld + 1                  // once, then by its ranks
	termWinsRace          = termOutrunsKing + 2                 // likewise
	termCount             = termWinsRace + 2
)

// termList collects one side's terms. No position has as many as it holds.
type termList struct {
	inputs [256]input
	n      uint8
}

func (l *termList) add(t term, amount int) {
	l.inputs[l.n] = input{term: uint16(t), amount: uint16(amount)}
	l.n += uint8(layout.One(amount != 0))
}

func (l *termList) note(t term) {
	l.inputs[l.n] = input{term: uint16(t), amount: 1}
	l.n++
}

func (l *termList) all() []input { return l.inputs[:l.n] }

// Distances in ranks are told apart finely where they are short.
const (
	advanceBands = 10
	gapBands     = 5
)

var (
	advanceBand = layout.Bands(2, 3, 4, 7, 11, 16, 21, 27, 34)
	gapBand     = layout.Bands(1, 2, 4, 9)
)

// WriteHandwritten writes a file of handwritten weights for the terms, which have no
// hidden layer.
func WriteHandwritten(file io.Writer) error {
	w := &weights{Terms: make([]termWeights, termCount)}
	for first, values := range map[term][]float64{
		termOnMove: {10}, termPawns: {150}, termRooks: {700}, termQueens: {1500},
		termPawnShape: {50, 45, 35, 30, 25}, termAdvance: {5, 2, 2, 2}, termPasserLate: {5}, termPasserNear: {25},
		termKingsApart: {-2}, termFlights: {-30, -15}, termRingHoles: {-15},
		termSafeCheck: {15, 15, 25, 60, 40, 40, 70, 200}, termNearOwnPawn: {-1}, termNearTheirPawn: {-1},
		termHangingPawns: {30, 100, 50, 400, 50, 400}, termLoosePawns: {-8},
		termEscort: {-2}, termWinsRace: {700, 10},
	} {
		for i, value := range values {
			for force := range layout.Forces {
				w.Terms[first+i].Linear[force] = int32(value * fine)
			}
		}
	}
	return w.Write(file)
}
