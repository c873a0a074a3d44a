package mobius

import (
	"halftwist/position"
	"halftwist/variants/mobius/internal/strip"
)

const (
	pawnsPerSide = 8

	// maxMoves is reached by nine queens, two rooks and a king.
	maxMoves = 9*88 + 2*82 + 8

	emptyArc = "4/4/4/4/4/4/4/4/4/4/4/4/4/4/4/4/4/4/4/4/4/4/4/4/4/4/4/4/4/4/4/4/4/4/4/4/4/"
)

var rules = position.Rules{
	Name:            "mobius",
	StartFEN:        emptyArc + "pppp/rqkr/pppp/" + emptyArc + "PPPP/RQKR/PPPP w - - 0 1",
	Columns:         strip.Lanes,
	Rows:            strip.Ranks,
	PanelRows:       strip.Half,
	MaxMoves:        maxMoves,
	ManyMoves:       true,
	NoProgressPlies: 200,
	StalemateShare:  position.ThreeQuarters,
	Values:          [position.KindLimit]int{position.Pawn: 100, position.Rook: 500, position.Queen: 1000},
	SquareAt:        strip.FromPrinted,
	Locate:          strip.Printed,
}

// Rules returns the facts of Möbius Chess, which must not be modified.
func Rules() *position.Rules { return &rules }
