package movepolicy

import (
	"math/bits"

	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
	"halftwist/variants/mobius/internal/layout"
)

type (
	square = position.Square
	color  = position.Color
)

// What a slider would attack or guard.
const (
	// aimPrey is a slider that it pays to take, and aimSlider any.
	aimPrey = iota
	aimSlider
	aimLoosePawn
	// aimGuard is a piece of its own that hangs.
	aimGuard
	aims
)

// Survey is what the moves of one position have in common. Pairs are for a rook and a queen.
type Survey struct {
	reaches [2]layout.Reach
	// checks is whence their king would be attacked.
	checks [2]strip.Set
	// aiming first holds, for each aim, whence such a piece would be attacked from outside
	// its lane. Once transposed it holds, for each lane, the aims of each rank.
	aiming [2][aims]strip.Set
	// unsafe is where a slider looks to be lost.
	unsafe [2]strip.Set
	// aimsAt has a bit for each aim that a piece is, by slot.
	aimsAt [2][layout.SlotLimit]uint8

	ours, theirs *layout.Reach
	pieces       *layout.Layout
	us           color
	home, target square
	// stake is the most that we stand to lose: nothing, a pawn, a rook or a queen.
	// dearest is where that slider stands.
	stake   int
	dearest square
	// phase tells who has a queen, and peril what checks they have.
	phase, peril int
	// origin is what the moves of the piece on mover share. They come together.
	mover  square
	origin int
}

// Take surveys a position for the side to move.
func (s *Survey) Take(l *layout.Layout, us color) {
	us, them := us&1, us&1^1
	l.FindReaches(&s.reaches)
	ours, theirs := &s.reaches[us], &s.reaches[them]
	s.ours, s.theirs, s.pieces, s.us, s.home, s.target = ours, theirs, l, us, l.Kings[us], l.Kings[them]
	s.phase = layout.One(l.PiecesOf(us, position.Queen) != 0) + 2*layout.One(l.PiecesOf(them, position.Queen) != 0)
	s.peril = layout.One(theirs.CheckWords != [2]uint8{}) + 2*layout.One(theirs.Contacts != [2]uint8{})
	s.stake, s.dearest, s.mover = layout.One(theirs.Hanging != 0), strip.Squares, strip.Squares
	if l.Sliders(us) != 0 {
		s.findUnsafe()
		s.findAims()
	}
}

func (s *Survey) findUnsafe() {
	l, ours, theirs := s.pieces, s.ours, s.theirs
	// twice is what two of our pieces attack, so that one guards the other when it arrives.
	var twice strip.Set
	twice.AddAround(s.home, strip.KingSteps(s.home))
	if rooks := l.PiecesOf(s.us, position.Rook); rooks&(rooks-1) != 0 {
		var first, second strip.Set
		l.AddSliderAttacks(&first, l.Squares[rooks.First()])
		l.AddSliderAttacks(&second, l.Squares[(rooks&(rooks-1)).First()])
		for w := range strip.Words {
			twice[w] |= first[w] & second[w]
		}
	}
	for w := range strip.Words {
		guarded := twice[w] | ours.Pawns[w] | ours.Sliders[0][w]&ours.Sliders[1][w]
		s.unsafe[0][w] = theirs.Pawns[w] | theirs.All[w]&^guarded
		s.unsafe[1][w] = s.unsafe[0][w] | theirs.Sliders[0][w]
	}
}

func (s *Survey) findAims() {
	l, us, them := s.pieces, s.us&1, s.us&1^1
	s.checks, s.aiming, s.aimsAt = [2]strip.Set{}, [2][aims]strip.Set{}, [2][layout.SlotLimit]uint8{}
	l.AddChecks(&s.checks[0], &s.checks[1], s.target)
	for pieces := l.Sliders(them); pieces != 0; pieces &= pieces - 1 {
		sq := l.Squares[pieces.First()]
		s.aim(aimSlider, sq, 2)
		if !s.theirs.All.Has(sq) {
			s.aim(aimPrey, sq, 2)
		} else if l.At(sq).Kind() == position.Queen {
			s.aim(aimPrey, sq, 1)
		}
	}
	for w := range strip.Words {
		loose := l.Pawns[them][w] &^ s.theirs.All[w]
		for word := loose | l.Sides[us][w]&s.theirs.All[w]&^s.ours.All[w]; word != 0; word &= word - 1 {
			s.aim(aimGuard-layout.One(loose&word&-word != 0), square(w*64+bits.TrailingZeros64(word)), 2)
		}
	}
	transpose(&s.aiming[0])
	transpose(&s.aiming[1])
	for pieces := l.Sliders(us); pieces != 0; pieces &= pieces - 1 {
		sq := l.Squares[pieces.First()]
		if isQueen := int(l.At(sq) & 1); s.danger(sq, isQueen) > 1 && 2+isQueen > s.stake {
			s.stake, s.dearest = 2+isQueen, sq
		}
	}
}

// transpose swaps, in each rank, the number of the set with that of the lane.
func transpose(sets *[strip.Lanes]strip.Set) {
	const odd, low = 0x5555_5555_5555_5555, 0x3333_3333_3333_3333
	for w := range strip.Words {
		a, b, c, d := sets[0][w], sets[1][w], sets[2][w], sets[3][w]
		ab, cd := (a>>1^b)&odd, (c>>1^d)&odd
		a, b, c, d = a^ab<<1, b^ab, c^cd<<1, d^cd
		ac, bd := (a>>2^c)&low, (b>>2^d)&low
		sets[0][w], sets[1][w], sets[2][w], sets[3][w] = a^ac<<2, b^bd<<2, c^ac, d^bd
	}
}

// aim marks the piece on a square as an aim for a rook, or for both kinds.
func (s *Survey) aim(aim int, sq square, kinds int) {
	near, slot := s.pieces.Occupied.Around(sq), s.pieces.SlotAt[sq%position.SquareLimit]%layout.SlotLimit
	sideways := strip.Sideways(sq, near)
	s.aiming[0][aim%aims].AddAround(sq, sideways)
	s.aimsAt[0][slot] |= 1 << aim
	if kinds > 1 {
		s.aiming[1][aim%aims].AddAround(sq, sideways|strip.Diagonals(sq, near))
		s.aimsAt[1][slot] |= 1 << aim
	}
}

// danger is 0 for a slider that is safe, 1 if it is attacked but guarded, and more if it
// would be lost.
func (s *Survey) danger(sq square, isQueen int) int {
	attacked, lesser := s.theirs.All.Bit(sq), s.theirs.Pawns.Bit(sq)|s.theirs.Sliders[0].Bit(sq)&isQueen
	return max(attacked*(2-s.ours.All.Bit(sq)), 3*lesser)
}
