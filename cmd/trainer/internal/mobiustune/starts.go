package mobiustune

import (
	"math/rand/v2"
	"slices"

	"halftwist/internal/opening"
	"halftwist/position"
	"halftwist/variants/mobius"
)

// openingPlies of random moves make the games from the usual start differ.
const openingPlies = 8

func usualStart(random *rand.Rand) *mobius.Board {
	board, _, _ := mobius.Parse(mobius.Rules().StartFEN)
	if len(opening.Wander(board, openingPlies, random)) < openingPlies {
		return usualStart(random)
	}
	return board
}

// oddsStart takes pieces from both sides of a usual start. The armies stay near enough
// in strength for either to win, and differ by more than a pawn or two, as only such
// games tell what a piece is worth.
func oddsStart(random *rand.Rand) *mobius.Board {
	const leastOdds, mostOdds = 3, 8
	roughly := [position.KindLimit]int{position.Pawn: 1, position.Rook: 10, position.Queen: 16}
	for {
		var pieces []position.Placed
		odds, pawnLoss, pieceLoss := 0, [2]float64{random.Float64(), random.Float64()}, 0.6*random.Float64()
		for _, piece := range usualStart(random).AppendPieces(nil) {
			side, kind, loss := piece.Piece.Color(), piece.Piece.Kind(), pieceLoss
			if kind == position.Pawn {
				loss = 0.8 * pawnLoss[side]
			}
			if kind == position.King || random.Float64() > loss {
				pieces, odds = append(pieces, piece), odds+roughly[kind]*(1-2*int(side))
			}
		}
		board, illegal := mobius.Arrange(pieces, position.White)
		if size := max(odds, -odds); illegal == nil && size >= leastOdds && size <= mostOdds && !position.Judge(board).Over() {
			return board
		}
	}
}

// scatteredStart invents a later position, often with unequal armies. Games from
// the usual start alone would spend most of their moves on the march, and would
// seldom show what a piece is worth.
func scatteredStart(random *rand.Rand) *mobius.Board {
	for {
		s := scatter{random: random, traded: random.Float64(), march: 4 + random.IntN(24)}
		s.addPawns()
		s.addPieces()
		// Up to two pieces beside the kings, which come last, go missing.
		for range min(random.IntN(3), len(s.pieces)-2) {
			gone := random.IntN(len(s.pieces) - 2)
			if random.IntN(3) == 0 {
				gone = max(0, len(s.pieces)-3-random.IntN(6))
			}
			s.pieces = slices.Delete(s.pieces, gone, gone+1)
		}
		board, illegal := mobius.Arrange(s.pieces, position.Color(random.IntN(2)))
		if illegal == nil && len(s.pieces) > 3 && !position.Judge(board).Over() {
			return board
		}
	}
}

type scatter struct {
	random *rand.Rand
	// traded is the chance that a pair of pieces has left the board.
	traded float64
	// march bounds how far most pawns have gone.
	march  int
	pieces []position.Placed
}

func (s *scatter) chance(p float64) bool { return s.random.Float64() < p }

// add places a piece by its lane, which is its column as seen on rows 1-40, and by
// its distance up or down from its side's back row.
func (s *scatter) add(c position.Color, kind position.Kind, lane, distance int) {
	rules := mobius.Rules()
	row := (1 + int(c)*rules.PanelRows + distance + rules.Rows) % rules.Rows
	if row >= rules.PanelRows {
		lane = rules.Columns - 1 - lane
	}
	s.pieces = append(s.pieces, position.Placed{Piece: position.NewPiece(c, kind), Square: rules.SquareAt(lane, row)})
}

func (s *scatter) addPawns() {
	const files, promotion = 8, 40
	left := files - int(s.traded*s.random.Float64()*(files+1))
	present := [2][]int{s.random.Perm(files), s.random.Perm(files)}
	for file := range files {
		direction := 1 - 2*(file%2)
		stands := [2]bool{present[0][file] < left, present[1][file] < left}
		steps := [2]int{1 + s.random.IntN(s.march), 1 + s.random.IntN(s.march)}
		for c := range position.Color(2) {
			if stands[c^1] {
				steps[c] = min(steps[c], promotion-1-steps[c^1])
			} else if s.chance(0.15) {
				steps[c] = 1 + s.random.IntN(promotion-2)
			}
			if stands[c] {
				s.add(c, position.Pawn, file/2, steps[c]*direction*(1-2*int(c)))
			}
		}
	}
}

func (s *scatter) addPieces() {
	roaming := 0.6
	for _, kind := range []position.Kind{position.Rook, position.Rook, position.Queen} {
		if s.chance(s.traded * 0.8) {
			continue
		}
		s.addPair(kind, 4, 0.25)
		if kind == position.Queen {
			roaming = 0.1
		}
	}
	s.addPair(position.King, 2, roaming)
}

// addPair gives each side a piece near home or, if it roams, anywhere.
func (s *scatter) addPair(kind position.Kind, near int, roaming float64) {
	for c := range position.Color(2) {
		reach := near
		if s.chance(roaming) {
			reach = 1 + s.random.IntN(mobius.Rules().PanelRows)
		}
		s.add(c, kind, s.random.IntN(mobius.Rules().Columns), s.random.IntN(2*reach+1)-reach)
	}
}
