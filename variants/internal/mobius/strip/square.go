package strip

import "halftwist/position"

// Square is numbered rank*Lanes + lane.
type Square = position.Square

// The size of the board.
const (
	Lanes   = 4
	Ranks   = 80
	Half    = Ranks / 2
	Squares = Lanes * Ranks
)

// At returns the square in a lane and a rank from 0 to Ranks-1.
func At(lane, rank int) Square { return Square(rank*Lanes + lane) }

// Lane returns a square's lane.
func Lane(sq Square) int { return int(sq % Lanes) }

// Rank returns a square's rank.
func Rank(sq Square) int { return int(sq / Lanes) }

// Wrap brings a rank from -Ranks to 2*Ranks-1 onto the board.
func Wrap(rank int) int {
	rank += Ranks & (rank >> 31)
	return rank - Ranks&((Ranks-1-rank)>>31)
}

// Gap returns the number of ranks between two, the short way round.
func Gap(a, b int) int {
	d := max(a-b, b-a)
	return min(d, Ranks-d)
}

// Distance returns the number of king steps between two squares.
func Distance(a, b Square) int {
	return max(Gap(Rank(a), Rank(b)), Lane(a)-Lane(b), Lane(b)-Lane(a))
}

// FromPrinted returns the square in a printed column and row, both from 0.
func FromPrinted(column, row int) Square { return At(mirror(column, row), Wrap(row-1)) }

// Printed is the inverse of FromPrinted.
func Printed(sq Square) (column, row int) {
	row = Wrap(Rank(sq) + 1)
	return mirror(Lane(sq), row), row
}

func mirror(column, row int) int {
	if row >= Half {
		return Lanes - 1 - column
	}
	return column
}

// Line is a kind of straight line through two squares.
type Line uint8

// The lines that pieces slide along.
const (
	NoLine Line = iota
	AlongLane
	AlongRank
	Rising
	Falling
)

// lines is indexed by the difference of lanes and that of ranks, in two's complement.
var lines = func() (table [8][256]Line) {
	for across := 1 - Lanes; across < Lanes; across++ {
		for along := 1 - Ranks; along < Ranks; along++ {
			line := &table[across&7][along&255]
			switch {
			case across == 0:
				*line = AlongLane
			case along == 0:
				*line = AlongRank
			case Wrap(along) == Wrap(across):
				*line = Rising
			case Wrap(along) == Wrap(-across):
				*line = Falling
			}
		}
	}
	return table
}()

// LineThrough returns the line that two different squares share.
func LineThrough(a, b Square) Line { return lines[(a%Lanes-b%Lanes)&7][(a/Lanes-b/Lanes)&255] }
