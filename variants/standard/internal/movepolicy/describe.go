package movepolicy

import (
	_ "embed"

	"halftwist/position"
	"halftwist/variants/internal/policy"
	bb "halftwist/variants/standard/internal/bitboard"
)

type (
	square = position.Square
	color  = position.Color
)

// The aspects of a move.
const (
	// fromPlace and toPlace are its squares, each with the phase of the game.
	fromPlace = iota
	toPlace
	// fromContest and toContest are who attacks and defends those squares.
	fromContest
	toContest
	// fromTerrain and toTerrain are how they lie to the pawns.
	fromTerrain
	toTerrain
	// threat is what the piece newly attacks, and what its own side leaves hanging.
	threat
	// duty is what the move rescues or defends, and again what it leaves hanging.
	duty
)

// A move's sort is the kind of piece, plus unsafeSort if it looks to be lost where it goes.
const unsafeSort = position.KindLimit

//go:embed weights.bin
var file string

var weights = policy.Embedded(file)

// Describe tells of a quiet move. The weights are fitted to the meaning
// of every bit, so any change here or in the survey calls for a refit.
func (s *Survey) Describe(m position.Move, d *policy.Description) {
	from, to, kind := m.From()&63, m.To()&63, m.Mover().Kind()
	fresh := bb.AttacksOf(m.Mover(), to, s.occupied) &^ bb.AttacksOf(m.Mover(), from, s.occupied)

	d.Sort = uint8(kind) + bb.Has(s.unsafe[kind], to)*unsafeSort
	a := &d.Aspects
	a[fromPlace], a[toPlace] = uint8(from)^s.place, uint8(to)^s.place
	a[fromContest], a[toContest] = s.contest.at(from), s.contest.at(to)
	a[fromTerrain], a[toTerrain] = s.terrain.at(from), s.terrain.at(to)
	a[threat], a[duty] = s.effects(from, fresh, fresh&s.prey[kind])
	a[duty] |= bb.Some(uint64(m.Special())) << 5
}

// effects returns the aspects threat and duty.
func (s *Survey) effects(from square, fresh, prey uint64) (threatByte, dutyByte uint8) {
	both := s.stakes[bb.Has(s.dearestHanging, from)&1] | bb.Some(prey&s.king) | bb.Some(prey&s.queens)<<1 | bb.Some(prey&s.pieces)<<2
	return both | bb.Some(prey&s.pawns)<<3 | bb.Some(fresh&s.pressed)<<4 | bb.Some(fresh&s.ring)<<5,
		both | bb.Some(fresh&s.hanging&^bb.Bit(from))<<3 | bb.Has(s.hanging, from)<<4
}
