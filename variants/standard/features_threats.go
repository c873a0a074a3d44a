package standard

import (
	"halftwist/eval/features"
	"halftwist/position"
)

// A threat is a sort of attacker, and a man of either colour on a square that it
// reaches. The attacker's own square is left out, so that all threats of one sort
// are one set of squares, and a move's changes are the difference of two sets.
//
// A pawn pair is two pawns of any colours on the same or neighbouring files.
const (
	// The sorts of attacker are the six kinds, and then any two men of one kind.
	attackerSorts = 7
	targetKinds   = 5
	// From its lowest bit, a threat's row has the square, the target's colour, the
	// attacker's colour, and then their kinds. So one XOR turns it to any view.
	threatRows = attackerSorts * targetKinds << 8
	// A file has 12 places for a pawn, by colour and rank, of which two share each square.
	pairRows = 8*(12*10/2) + 7*12*12
)

// targetPlanes holds each target's part of a threat's row.
var targetPlanes = [position.PieceLimit]uint16{1: 0x000, 0x100, 0x200, 0x300, 0x400, 9: 0x040, 0x140, 0x240, 0x340, 0x440}

func (s *sight) findTargets() {
	occupied := s.occupied()
	men := occupied &^ (s.of(position.White, position.King) | s.of(position.Black, position.King))
	for c := range color(2) {
		own := s.of(c, position.Pawn)
		left, right := shift(own&^fileA>>1, pawnStep(c)), shift(own&^fileH<<1, pawnStep(c))
		twice := left & right
		var knights, bishops, rooks, queens uint64
		for set := s.of(c, position.Knight); set != 0; set &= set - 1 {
			reach := knightAttacks[first(set)]
			twice, knights = twice|knights&reach, knights|reach
		}
		for set := s.of(c, position.Bishop); set != 0; set &= set - 1 {
			reach := bishopAttacks(first(set), occupied)
			twice, bishops = twice|bishops&reach, bishops|reach
		}
		for set := s.of(c, position.Rook); set != 0; set &= set - 1 {
			reach := rookAttacks(first(set), occupied)
			twice, rooks = twice|rooks&reach, rooks|reach
		}
		for set := s.of(c, position.Queen); set != 0; set &= set - 1 {
			reach := rookAttacks(first(set), occupied) | bishopAttacks(first(set), occupied)
			twice, queens = twice|queens&reach, queens|reach
		}
		t := (*[attackerSorts]uint64)(s.targets[int(c)*attackerSorts:])
		t[0], t[1], t[2], t[3], t[4] = (left|right)&men, knights&men, bishops&men, rooks&men, queens&men
		t[5], t[6] = kingAttacks[first(s.of(c, position.King))]&men, twice&men
	}
}

// attackerPlanes holds the part of a threat's row for each of a sight's targets.
var attackerPlanes = func() (planes [2 * attackerSorts]uint16) {
	for i := range planes {
		planes[i] = uint16(i%attackerSorts*targetKinds<<8 | i/attackerSorts<<7)
	}
	return planes
}()

// listThreats lists the threats that differ. touched holds at least the squares
// on which the two sights have different men.
func (l lens) listThreats(before, now *sight, touched uint64, rows *features.Changes) {
	for i, plane := range &attackerPlanes {
		changed := before.targets[i] ^ now.targets[i] | touched
		for set := now.targets[i] & changed; set != 0; set &= set - 1 {
			rows.Added.Add(now.threatRow(plane, first(set)) ^ uint16(l.flip))
		}
		for set := before.targets[i] & changed; set != 0; set &= set - 1 {
			rows.Removed.Add(before.threatRow(plane, first(set)) ^ uint16(l.flip))
		}
	}
}

func (s *sight) threatRow(plane uint16, sq square) uint16 {
	return plane + targetPlanes[s.squares[sq]%position.PieceLimit] + uint16(sq)
}

// listCommonForBoth finds the changed threats once, and turns them for Black.
func listCommonForBoth(before, now *sight, touched uint64, views *[2]features.Delta) {
	white, black := &views[0].Common, &views[1].Common
	now.lenses[0].listThreats(before, now, touched, white)
	turn := uint16(now.lenses[0].flip ^ now.lenses[1].flip)
	for _, row := range white.Added.All() {
		black.Added.Add(row ^ turn)
	}
	for _, row := range white.Removed.All() {
		black.Removed.Add(row ^ turn)
	}
	now.lenses[0].listPairs(before, now, white)
	now.lenses[1].listPairs(before, now, black)
}

// pairRow holds the row of two pawns, each numbered by its square, plus 64 if it is the opponent's.
var pairRow = func() *[128][128]uint16 {
	var rows [128][128]uint16
	next := uint16(threatRows)
	for a := range square(128) {
		for b := range a {
			if (bit(a)|bit(b))&lastRanks == 0 && nearFiles(a)&^bit(a)&bit(b) != 0 {
				rows[a][b], rows[b][a] = next, next
				next++
			}
		}
	}
	return &rows
}()

// nearFiles returns a square's file and its neighbours.
func nearFiles(sq square) uint64 { return 7 << (sq & 7) >> 1 & rank1 * fileA }

func (l lens) listPairs(before, now *sight, rows *features.Changes) {
	was := [2]uint64{before.of(position.White, position.Pawn), before.of(position.Black, position.Pawn)}
	is := [2]uint64{now.of(position.White, position.Pawn), now.of(position.Black, position.Pawn)}
	if was[0] != is[0] || was[1] != is[1] {
		l.listPairsGained(was, is, &rows.Added)
		l.listPairsGained(is, was, &rows.Removed)
	}
}

// listPairsGained lists the pairs of pawns that have a member not among old.
func (l lens) listPairsGained(old, pawns [2]uint64, rows *features.List) {
	flip := square(l.flip)
	for c := range square(2) {
		for set := pawns[c] &^ old[c]; set != 0; set &= set - 1 {
			sq := first(set)
			pawns[c] &^= bit(sq) // so that a pair of two new pawns counts once
			partners, near := &pairRow[((c<<6|sq)^flip)&127], nearFiles(sq)
			for others := (pawns[0] | pawns[1]) & near; others != 0; others &= others - 1 {
				other := first(others)
				rows.Add(partners[((square(pawns[1]>>other&1)<<6|other)^flip)&127])
			}
		}
	}
}
