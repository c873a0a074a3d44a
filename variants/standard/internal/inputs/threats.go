package inputs

import (
	"halftwist/eval"
	"halftwist/position"
	bb "halftwist/variants/standard/internal/bitboard"
)

// A threat is a sort of attacker, and a piece of either colour on a square that it
// reaches. The attacker's own square is left out, so that all threats of one sort
// are one set of squares, and a move's changes are the difference of two sets.
//
// A pawn pair is two pawns of any colours on the same or neighbouring files.
// It also tells that one attacks the other, so that is no threat.
const (
	// The sorts of attacker are the six kinds, and then any two pieces of one kind.
	attackerSorts = 7
	targetKinds   = 5
	// From its lowest bit, a threat's row has the square, the target's colour, the
	// attacker's colour, and then their kinds. So one XOR turns it to any delta.
	threatRows = attackerSorts * targetKinds << 8
	// A file has 12 places for a pawn, by colour and rank, of which two share each square.
	pairRows = 8*(12*10/2) + 7*12*12
)

// targetPlanes holds each target's part of a threat's row.
var targetPlanes = [position.PieceLimit]uint16{1: 0x000, 0x100, 0x200, 0x300, 0x400, 9: 0x040, 0x140, 0x240, 0x340, 0x440}

func (s *snapshot) findTargets() {
	occupied := s.Occupied()
	pieces := occupied &^ (s.Of(position.White, position.King) | s.Of(position.Black, position.King))
	nonPawns := pieces &^ (s.Of(position.White, position.Pawn) | s.Of(position.Black, position.Pawn))
	for c := range color(2) {
		own := s.Of(c, position.Pawn)
		left, right := bb.Shift(own&^bb.FileA>>1, bb.PawnStep(c)), bb.Shift(own&^bb.FileH<<1, bb.PawnStep(c))
		twice := left & right
		var knights, bishops, rooks, queens uint64
		for set := s.Of(c, position.Knight); set != 0; set &= set - 1 {
			reach := bb.KnightAttacks[bb.First(set)]
			twice, knights = twice|knights&reach, knights|reach
		}
		for set := s.Of(c, position.Bishop); set != 0; set &= set - 1 {
			reach := bb.BishopAttacks(bb.First(set), occupied)
			twice, bishops = twice|bishops&reach, bishops|reach
		}
		for set := s.Of(c, position.Rook); set != 0; set &= set - 1 {
			reach := bb.RookAttacks(bb.First(set), occupied)
			twice, rooks = twice|rooks&reach, rooks|reach
		}
		for set := s.Of(c, position.Queen); set != 0; set &= set - 1 {
			reach := bb.RookAttacks(bb.First(set), occupied) | bb.BishopAttacks(bb.First(set), occupied)
			twice, queens = twice|queens&reach, queens|reach
		}
		t := (*[attackerSorts]uint64)(s.targets[int(c)*attackerSorts:])
		t[0], t[1], t[2], t[3], t[4] = (left|right)&nonPawns, knights&pieces, bishops&pieces, rooks&pieces, queens&pieces
		t[5], t[6] = bb.KingAttacks[bb.First(s.Of(c, position.King))]&pieces, twice&pieces
	}
}

// attackerPlanes holds the part of a threat's row for each of a snapshot's targets.
var attackerPlanes = func() (planes [2 * attackerSorts]uint16) {
	for i := range planes {
		planes[i] = uint16(i%attackerSorts*targetKinds<<8 | i/attackerSorts<<7)
	}
	return planes
}()

// listCommon lists the common rows in which two snapshots differ, for two deltas at
// once, which may be the same one. touched holds at least the squares on which
// the snapshots have different pieces.
func listCommon(before, now *snapshot, touched uint64, perspectives [2]perspective, a, b *eval.RowChanges) {
	added, removed := twinList{&a.Added, &b.Added, perspectives}, twinList{&a.Removed, &b.Removed, perspectives}
	added.addThreats(now, before, touched)
	removed.addThreats(before, now, touched)
	if was, is := before.pawns(), now.pawns(); was[0] != is[0] || was[1] != is[1] {
		added.addPairs(is, was)
		removed.addPairs(was, is)
	}
}

// twinList fills two lists of equal length, each through its own perspective.
type twinList struct {
	a, b         *eval.RowList
	perspectives [2]perspective
}

// addThreats starts the lists with the threats of s that other lacks. Which sets
// have any is past guessing, so neither loop branches on it.
func (t *twinList) addThreats(s, other *snapshot, touched uint64) {
	var sets [16]uint64
	var planes [16]uint16
	found := uint(0)
	for i, plane := range &attackerPlanes {
		set := s.targets[i] & (^other.targets[i] | touched)
		sets[found%16], planes[found%16] = set, plane
		found += uint((set | -set) >> 63)
	}
	a, b, flipA, flipB, count := &t.a.Rows, &t.b.Rows, uint16(t.perspectives[0].flip), uint16(t.perspectives[1].flip), uint(0)
	for i := uint(0); i < found; count++ {
		set := sets[i%16]
		row := planes[i%16] + targetPlanes[s.Mailbox[bb.First(set)]%position.PieceLimit] + uint16(bb.First(set))
		a[count%uint(len(a))], b[count%uint(len(b))] = row^flipA, row^flipB
		set &= set - 1
		sets[i%16] = set
		i += uint(^(set | -set) >> 63)
	}
	t.a.Count, t.b.Count = int(count), int(count)
}

// pairRow holds the row of two pawns, each numbered by its square, plus 64 if it is the opponent's.
var pairRow = func() *[128][128]uint16 {
	var rows [128][128]uint16
	next := uint16(threatRows)
	for a := range square(128) {
		for b := range a {
			if (bb.Bit(a)|bb.Bit(b))&bb.LastRanks == 0 && nearFiles(a)&^bb.Bit(a)&bb.Bit(b) != 0 {
				rows[a][b], rows[b][a] = next, next
				next++
			}
		}
	}
	return &rows
}()

// nearFiles returns a square's file and its neighbours.
func nearFiles(sq square) uint64 { return 7 << (sq & 7) >> 1 & bb.Rank1 * bb.FileA }

func (s *snapshot) pawns() [2]uint64 {
	return [2]uint64{s.Of(position.White, position.Pawn), s.Of(position.Black, position.Pawn)}
}

// addPairs appends the pairs of pawns that have a member not among others.
func (t *twinList) addPairs(pawns, others [2]uint64) {
	a, b, flipA, flipB, count := &t.a.Rows, &t.b.Rows, square(t.perspectives[0].flip), square(t.perspectives[1].flip), uint(t.a.Count)
	all, black := pawns[0]|pawns[1], pawns[1]
	for set := pawns[0]&^others[0] | black&^others[1]; set != 0; set &= set - 1 {
		sq := bb.First(set)
		all &^= bb.Bit(sq) // so that a pair of two new pawns counts once
		pawn := square(black>>sq&1)<<6 | sq
		withA, withB := &pairRow[(pawn^flipA)&127], &pairRow[(pawn^flipB)&127]
		for near := all & nearFiles(sq); near != 0; near, count = near&(near-1), count+1 {
			partner := square(black>>bb.First(near)&1)<<6 | bb.First(near)
			a[count%uint(len(a))], b[count%uint(len(b))] = withA[(partner^flipA)&127], withB[(partner^flipB)&127]
		}
	}
	t.a.Count, t.b.Count = int(count), int(count)
}
