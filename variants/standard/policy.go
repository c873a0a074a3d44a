package standard

import (
	"halftwist/position"
	"halftwist/variants/internal/policy"
	bb "halftwist/variants/standard/internal/bitboard"
	"halftwist/variants/standard/internal/movepolicy"
)

// quietLister is the memory of GenerateDistinct, kept so that no call has to clear it.
type quietLister struct {
	survey movepolicy.Survey
	// movers has room for each queen twice.
	movers [2 * maxPiecesPerSide]movepolicy.Mover
}

// add keeps a piece if it has anywhere to go.
func (q *quietLister) add(count uint, piece position.Piece, from square, reach, targets uint64) uint {
	m := &q.movers[count%uint(len(q.movers))]
	m.Reach, m.Targets, m.Origin = reach, targets, position.NewMove(from, 0, piece, position.NoKind, position.Ordinary)
	return count + uint(bb.Some(targets))
}

// GenerateDistinct implements position.Position. No two moves of chess are alike, so
// it gives what Generate does, in the same order.
func (b *Board) GenerateDistinct(buf []position.Move, ratings []int32) int {
	list, us, q, p := (*moveList)(buf), b.State().Turn, &b.quiets, &b.pieces
	q.survey.Take(p, b.AttackMap(), b.State())
	king, occupied := p.King(us), p.Occupied()
	var count, movers uint
	if !bb.Several(b.now.checkers) {
		answers := b.checkAnswers(us)
		count = b.pawnMoves(list, us, position.Quiet, answers)
		q.survey.RatePushes(list[:count], ratings)
		movers = b.addMovers(us, answers&^occupied)
	}
	steps := bb.KingAttacks[king]
	movers = q.add(movers, p.Mailbox[king], king, steps, steps&^occupied&^b.attacked())
	count = q.survey.List(q.movers[:movers], list, (*[maxMoves]int32)(ratings), count)
	all := b.castlingMoves(list, count, us)
	for i := count; i < all; i++ {
		ratings[i] = q.survey.Rate(list[i])
	}
	return int(all)
}

func (b *Board) addMovers(us color, targets uint64) (count uint) {
	q, p := &b.quiets, &b.pieces
	king, occupied, queens := p.King(us), p.Occupied(), p.Of(us, position.Queen)
	for set := p.Of(us, position.Knight) &^ b.now.pinned; set != 0; set &= set - 1 {
		from := bb.First(set)
		count = q.add(count, p.Mailbox[from], from, bb.KnightAttacks[from], bb.KnightAttacks[from]&targets)
	}
	for set := p.Diagonals(us); set != 0; set &= set - 1 {
		from := bb.First(set)
		reach, other := bb.BishopAttacks(from, occupied), bb.RookAttacks(from, occupied)&-uint64(bb.Has(queens, from))
		count = q.add(count, p.Mailbox[from], from, reach|other, reach&targets&b.pinLine(king, from))
	}
	for set := p.Straights(us); set != 0; set &= set - 1 {
		from := bb.First(set)
		reach, other := bb.RookAttacks(from, occupied), bb.BishopAttacks(from, occupied)&-uint64(bb.Has(queens, from))
		count = q.add(count, p.Mailbox[from], from, reach|other, reach&targets&b.pinLine(king, from))
	}
	return count
}

// DescribeQuiets tells of quiet moves as the move policy sees them, for its refit.
func (b *Board) DescribeQuiets(quiets []position.Move) []policy.Description {
	var s movepolicy.Survey
	s.Take(&b.pieces, b.AttackMap(), b.State())
	described := make([]policy.Description, len(quiets))
	for i, m := range quiets {
		s.Describe(m, &described[i])
	}
	return described
}
