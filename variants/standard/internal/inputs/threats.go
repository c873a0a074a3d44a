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

// attackerPlanes holds the part of a threat's row for each place in an AttackMap.
var attackerPlanes = func() (planes [position.PieceLimit]uint16) {
	for piece := range position.Piece(len(planes)) {
		planes[piece] = (uint16(piece.Kind())-1)*targetKinds<<8 | uint16(piece.Color())<<7
	}
	return planes
}()

// scene is a position's pieces with their attacks, wherever the two are kept.
type scene struct {
	*bb.Placement
	attacks *bb.AttackMap
}

// twinLists is the common rows of two perspectives, which may be the same one. They
// have equal lengths, and differ only by their flips.
type twinLists struct {
	a, b         *eval.RowChanges
	flipA, flipB uint16
}

// list lists the common rows in which two scenes differ.
func (t *twinLists) list(before, now scene) {
	t.listThreats(before, now)
	if was, is := before.pawns(), now.pawns(); was != is {
		t.addPairs(&t.a.Added, &t.b.Added, is, was)
		t.addPairs(&t.a.Removed, &t.b.Removed, was, is)
	}
}

func (t *twinLists) listThreatsGo(before, now scene) {
	var touched uint64
	for piece := range 7 {
		touched |= before.Sets[piece] ^ now.Sets[piece] | (before.Sets[8+piece] ^ now.Sets[8+piece])
	}
	t.addThreats(&t.a.Added, &t.b.Added, now, before, touched)
	t.addThreats(&t.a.Removed, &t.b.Removed, before, now, touched)
}

// addThreats starts two lists with the threats of s that other lacks. Which sets
// have any is past guessing, so neither loop branches on it.
func (t *twinLists) addThreats(listA, listB *eval.RowList, s, other scene, touched uint64) {
	var sets [16]uint64
	var planes [16]uint16
	targets := s.Occupied() &^ s.Both(position.King)
	masks := [position.KindLimit]uint64{0, targets &^ s.Both(position.Pawn), targets, targets, targets, targets, targets, targets}
	found := uint(0)
	for i, plane := range &attackerPlanes {
		set := s.attacks[i] & masks[i%len(masks)] & (^other.attacks[i] | touched)
		sets[found%16], planes[found%16] = set, plane
		found += uint((set | -set) >> 63)
	}
	a, b, flipA, flipB, count := &listA.Rows, &listB.Rows, t.flipA, t.flipB, uint(0)
	for i := uint(0); i < found; count++ {
		set := sets[i%16]
		row := planes[i%16] + targetPlanes[s.Mailbox[bb.First(set)]%position.PieceLimit] + uint16(bb.First(set))
		a[count%uint(len(a))], b[count%uint(len(b))] = row^flipA, row^flipB
		set &= set - 1
		sets[i%16] = set
		i += uint(^(set | -set) >> 63)
	}
	listA.Count, listB.Count = int(count), int(count)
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

// pawnSets is no array, as the compiler keeps only a struct in registers.
type pawnSets struct{ white, black uint64 }

func (s scene) pawns() pawnSets {
	return pawnSets{s.Of(position.White, position.Pawn), s.Of(position.Black, position.Pawn)}
}

// addPairs appends the pairs of pawns that have a member not among others.
func (t *twinLists) addPairs(listA, listB *eval.RowList, pawns, others pawnSets) {
	a, b, flipA, flipB, count := &listA.Rows, &listB.Rows, square(t.flipA), square(t.flipB), uint(listA.Count)
	all, black := pawns.white|pawns.black, pawns.black
	for set := pawns.white&^others.white | black&^others.black; set != 0; set &= set - 1 {
		sq := bb.First(set)
		all &^= bb.Bit(sq) // so that a pair of two new pawns counts once
		pawn := square(black>>sq&1)<<6 | sq
		withA, withB := &pairRow[(pawn^flipA)&127], &pairRow[(pawn^flipB)&127]
		for near := all & nearFiles(sq); near != 0; near, count = near&(near-1), count+1 {
			partner := square(black>>bb.First(near)&1)<<6 | bb.First(near)
			a[count%uint(len(a))], b[count%uint(len(b))] = withA[(partner^flipA)&127], withB[(partner^flipB)&127]
		}
	}
	listA.Count, listB.Count = int(count), int(count)
}
