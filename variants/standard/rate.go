package standard

import "halftwist/position"

// A quiet move's rating: for taking a man out of reach of a cheaper one, for
// putting it there, and for a check from a square that is not attacked.
var escapeRatings = [position.KindLimit]int32{position.Knight: 35, position.Bishop: 35, position.Rook: 55, position.Queen: 70}

const (
	exposureRating = -50
	checkRating    = 45
	bestRating     = 100
)

// GenerateDistinct implements position.Position. No two moves of chess are alike.
func (b *Board) GenerateDistinct(buf []position.Move, ratings []int32) int {
	them, occupied := b.State().Turn.Other()&1, b.Occupied()
	byPawns := pawnSpan(them, b.of(them, position.Pawn))
	byMinors := byPawns
	for set := b.of(them, position.Knight); set != 0; set &= set - 1 {
		byMinors |= knightAttacks[first(set)]
	}
	for set := b.of(them, position.Bishop); set != 0; set &= set - 1 {
		byMinors |= bishopAttacks(first(set), occupied)
	}
	byRooks := byMinors
	for set := b.of(them, position.Rook); set != 0; set &= set - 1 {
		byRooks |= rookAttacks(first(set), occupied)
	}
	exposed := [position.KindLimit]uint64{position.Knight: byPawns, position.Bishop: byPawns, position.Rook: byMinors, position.Queen: byRooks}

	king, safe := b.king(them), ^b.attacked()
	diagonally, directly := bishopAttacks(king, occupied)&safe, rookAttacks(king, occupied)&safe
	checks := [position.KindLimit]uint64{
		position.Pawn: pawnAttacks[them][king], position.Knight: knightAttacks[king] & safe,
		position.Bishop: diagonally, position.Rook: directly, position.Queen: diagonally | directly,
	}

	moves := buf[:b.Generate(position.Quiet, buf)]
	ratings = ratings[:len(moves)]
	for i, m := range moves {
		kind, from, to := m.Mover().Kind(), m.From()&63, m.To()&63
		ratings[i] = min(bestRating, int32(exposed[kind]>>from&1)*escapeRatings[kind]+
			int32(exposed[kind]>>to&1)*exposureRating+int32(checks[kind]>>to&1)*checkRating)
	}
	return len(moves)
}
