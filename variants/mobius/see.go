package mobius

import (
	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
	"halftwist/variants/mobius/internal/layout"
)

// skirmish is the pieces that are left round one square during an exchange.
type skirmish struct {
	square square
	near   strip.Window
	lane   strip.Ring
}

func (s *skirmish) remove(sq square) {
	s.near &^= strip.WindowOf(s.square, sq)
	if strip.Lane(sq) == strip.Lane(s.square) {
		s.lane = s.lane.AndNot(strip.RingOf(strip.Rank(sq)))
	}
}

// SEE implements position.Position. It ignores pins.
func (b *Board) SEE(m position.Move, threshold int) bool {
	to, exposed := m.To(), arriving(m).Kind()
	balance := rules.Values[m.Captured()] + rules.Values[exposed] - rules.Values[m.Mover().Kind()] - threshold
	if balance < 0 {
		return false
	}
	if balance -= rules.Values[exposed]; balance >= 0 {
		return true
	}
	s := skirmish{square: to, near: b.pieces.Occupied.Around(to), lane: b.pieces.Lanes[strip.Lane(to)]}
	s.remove(m.From())
	// The side to capture is behind, and balance is how far the other falls short
	// if it loses the piece on the square.
	us := m.Mover().Color()
	for side := us.Other(); ; side = side.Other() {
		from, kind := b.cheapestAttacker(&s, side)
		if kind == position.NoKind {
			return side != us
		}
		s.remove(from)
		if kind == king {
			_, defender := b.cheapestAttacker(&s, side.Other())
			return (defender == position.NoKind) == (side == us)
		}
		if balance = -balance - 1 - rules.Values[kind]; balance >= 0 {
			return side == us
		}
	}
}

func (b *Board) cheapestAttacker(s *skirmish, side color) (from square, kind position.Kind) {
	const none = king + 1
	kind = none
	for w := b.pieces.NearAttackers(s.square, side, s.near); w != 0; w &= w - 1 {
		if sq := w.First(s.square); b.pieces.At(sq).Kind() < kind {
			from, kind = sq, b.pieces.At(sq).Kind()
		}
	}
	up, down := s.lane.Neighbours(strip.Rank(s.square))
	for _, rank := range [...]int{up, down} {
		if sq := strip.At(strip.Lane(s.square), rank); sq != s.square && layout.Slides(b.pieces.At(sq), side) && b.pieces.At(sq).Kind() < kind {
			from, kind = sq, b.pieces.At(sq).Kind()
		}
	}
	if kind == none {
		return 0, position.NoKind
	}
	return from, kind
}
