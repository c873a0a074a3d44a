package layout

import (
	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
)

// One returns 1 for true and 0 for false.
func One(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// Bands maps a distance to the number of thresholds that it reaches.
func Bands(thresholds ...int) (band [64]uint8) {
	for _, threshold := range thresholds {
		for distance := threshold; distance < len(band); distance++ {
			band[distance]++
		}
	}
	return band
}

// IsEdge returns 1 for a square in an outer lane.
func IsEdge(sq square) int { return One(strip.Lane(sq)%strip.Reach == 0) }

// LanePairs counts the ways for two pieces to stand in lanes, mirror images aside.
const LanePairs = strip.Lanes * strip.Lanes / 2

// LanePair numbers the lanes of two squares.
func LanePair(a, b square) int {
	pair := strip.Lane(a)*strip.Lanes + strip.Lane(b)
	return min(pair, 2*LanePairs-1-pair)
}

// Unordered numbers two of n things, whichever comes first.
func Unordered(a, b, n int) int { return min(a, b)*n + max(a, b) }

// What a piece sees first along a lane.
const (
	OwnPawn = iota
	OwnSlider
	OwnKing
	TheirPawn
	TheirSlider
	TheirKing
	nothing
	Occupants
)

var occupantOf = [position.PieceLimit]uint8{
	0: nothing, position.Pawn: OwnPawn, position.Rook: OwnSlider, position.Queen: OwnSlider, position.King: OwnKing,
	8 | position.Pawn: TheirPawn, 8 | position.Rook: TheirSlider, 8 | position.Queen: TheirSlider, 8 | position.King: TheirKing,
}

// SeenFrom classes the piece at one of the ends of a square's lane.
func (l *Layout) SeenFrom(sq, end square, us color) int {
	if end == sq {
		return nothing
	}
	return int(occupantOf[(l.At(end)^piece(us)<<3)%position.PieceLimit])
}

// Faces counts what can end a lane: for each side a pawn's front or back, a rook,
// a queen or the king; or nothing.
const Faces = 11

// faceOf is by the side that looks, whether it looks down, the piece that it sees,
// and that piece's arc.
var faceOf = func() (table [2][2][position.PieceLimit][2]uint8) {
	for i := range 2 * 2 * position.PieceLimit * 2 {
		us, down, p, arc := color(i&1), i>>1&1, piece(i>>3), i>>2&1
		face := [position.KindLimit]int{position.Rook: 2, position.Queen: 3, position.King: 4}[p.Kind()]
		if p.Kind() == position.Pawn {
			face = One(Heading(p.Color(), arc*strip.Half) == 1-2*down)
		}
		table[us][down][p][arc] = uint8(1 + 5*One(p.Color() != us) + face)
	}
	return table
}()

// FacesFrom numbers both ends of a piece's lane.
func (l *Layout) FacesFrom(sq square, us color) int {
	up, down := l.Neighbours(sq)
	return l.FacesOf(sq, up, down, us)
}

// FacesOf is FacesFrom for any square, given the ends of its lane.
func (l *Layout) FacesOf(sq, up, down square, us color) int {
	if up == sq {
		return 0
	}
	above := faceOf[us&1][0][l.At(up)%position.PieceLimit][One(up >= strip.Squares/2)]
	below := faceOf[us&1][1][l.At(down)%position.PieceLimit][One(down >= strip.Squares/2)]
	return Unordered(int(above), int(below), Faces)
}

// Haunts counts the bands of ranks between a slider and a king.
const Haunts = 8

// hauntOf is by the lanes of the king and the slider, and the difference of their ranks.
var hauntOf = func() (table [strip.Lanes * strip.Lanes][256]uint8) {
	band := Bands(1, 2, 3, 4, 6, 10, 20)
	for lanes := range square(len(table)) {
		for along := 1 - strip.Ranks; along < strip.Ranks; along++ {
			table[lanes][uint8(along)] = uint8(LanePair(lanes/strip.Lanes, lanes)*Haunts) + band[strip.Gap(along, 0)]
		}
	}
	return table
}()

// Haunt numbers how a square lies to a king: by LanePair, and then by band.
func Haunt(home, sq square) int {
	return int(hauntOf[home%strip.Lanes*strip.Lanes+sq%strip.Lanes][uint8(sq/strip.Lanes-home/strip.Lanes)])
}

// GapsTo returns the ranks up and down to the nearest of a ring, as far as strip.Half+1.
func GapsTo(ring strip.Ring, rank int) (above, below int) {
	const far = strip.Half + 1
	switch {
	case ring == strip.Ring{}:
		return far, far
	case ring.And(strip.RingOf(rank)) != strip.Ring{}:
		return 0, 0
	}
	up, down := ring.Neighbours(rank)
	return min(strip.Wrap(up-rank), far), min(strip.Wrap(rank-down), far)
}
