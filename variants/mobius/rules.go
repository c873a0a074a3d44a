package mobius

import (
	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
	"halftwist/variants/mobius/internal/layout"
)

const (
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
	Twisted:         true,
	PromotionRows:   [2]int{promotionRow(white), promotionRow(white.Other())},
	PawnGoesUp:      func(c color, row int) bool { return layout.Heading(c, strip.Rank(strip.FromPrinted(0, row))) > 0 },
	MaxMoves:        maxMoves,
	ManyMoves:       true,
	NoProgressPlies: 200,
	StalemateShare:  position.ThreeQuarters,
	Values:          [position.KindLimit]int{position.Pawn: 75, position.Rook: 1350, position.Queen: 1900}, // fitted to games between unequal armies
	SquareAt:        strip.FromPrinted,
	Locate:          strip.Printed,
}

func promotionRow(c color) int {
	_, row := strip.Printed(strip.At(0, layout.BackRank(c.Other())))
	return row
}

// Rules returns the facts of Möbius Chess, which must not be modified.
func Rules() *position.Rules { return &rules }
