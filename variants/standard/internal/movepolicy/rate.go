package movepolicy

import (
	"halftwist/position"
	"halftwist/variants/internal/policy"
	bb "halftwist/variants/standard/internal/bitboard"
)

// MaxMoves is the length of a list of moves. The kernel writes a little past a list's end.
const MaxMoves = 512

// Mover is a piece other than a pawn, with some of its quiet moves.
type Mover struct {
	// Reach is all that the piece attacks, and Targets where it goes: 1 to 16 squares.
	Reach, Targets uint64
	// Origin is the part that its moves have in common.
	Origin position.Move
}

// Rate rates any quiet move.
func (s *Survey) Rate(m position.Move) int32 {
	var d policy.Description
	s.Describe(m, &d)
	return weights.Rate(&d)
}

// RatePushes is a quicker Rate for pawn moves.
func (s *Survey) RatePushes(pushes []position.Move, ratings []int32) {
	ratings = ratings[:len(pushes)]
	for i, m := range pushes {
		if m.Special() != position.Ordinary {
			ratings[i] = s.Rate(m)
			continue
		}
		from, to := m.From()&63, m.To()&63
		w := &weights[position.Pawn+position.Kind(bb.Has(s.unsafe[position.Pawn], to))*unsafeSort]
		fresh := bb.PawnAttacks[m.Mover().Color()][to]
		ratings[i] = policy.Rating(s.leaving(w, from) + s.arriving(w, from, to, fresh, fresh&s.prey[position.Pawn]))
	}
}

// listGo is List a piece at a time, which spares most of what Rate does for each move.
func (s *Survey) listGo(movers []Mover, moves *[MaxMoves]position.Move, ratings *[MaxMoves]int32, count uint) uint {
	for i := range movers {
		mover := &movers[i]
		from, kind := mover.Origin.From()&63, mover.Origin.Mover().Kind()
		leaving := [2]int32{s.leaving(&weights[kind], from), s.leaving(&weights[kind+unsafeSort], from)}
		for set := mover.Targets; set != 0; set &= set - 1 {
			to := bb.First(set)
			var fresh uint64
			switch kind {
			case position.Knight:
				fresh = bb.KnightAttacks[to]
			case position.King:
				fresh = bb.KingAttacks[to]
			case position.Bishop:
				fresh = bb.BishopAttacks(to, s.occupied)
			case position.Queen:
				fresh = bb.BishopAttacks(to, s.occupied)
				fallthrough
			default:
				fresh |= bb.RookAttacks(to, s.occupied)
			}
			fresh &^= mover.Reach
			lost := bb.Has(s.unsafe[kind], to) & 1
			moves[count%MaxMoves] = mover.Origin | position.NewMove(0, to, position.NoPiece, position.NoKind, position.Ordinary)
			ratings[count%MaxMoves] = policy.Rating(leaving[lost] + s.arriving(&weights[uint8(kind)+lost*unsafeSort], from, to, fresh, fresh&s.prey[kind]))
			count++
		}
	}
	return count
}

// leaving sums the weights that only a move's origin decides.
func (s *Survey) leaving(w *[policy.Aspects][256]int8, from square) int32 {
	return int32(w[fromPlace][uint8(from)^s.place]) + int32(w[fromContest][s.contest.at(from)]) + int32(w[fromTerrain][s.terrain.at(from)])
}

// arriving sums the others, for a move that newly attacks some squares, and some prey among them.
func (s *Survey) arriving(w *[policy.Aspects][256]int8, from, to square, fresh, prey uint64) int32 {
	threatByte, dutyByte := s.effects(from, fresh, prey)
	return int32(w[toPlace][uint8(to)^s.place]) + int32(w[toContest][s.contest.at(to)]) + int32(w[toTerrain][s.terrain.at(to)]) +
		int32(w[threat][threatByte]) + int32(w[duty][dutyByte])
}
