package mobius

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
	"halftwist/variants/mobius/internal/layout"
)

// moveShape matches two squares, each with a prime before or after its row, and a
// promotion. It admits chess's columns, so that the error can name them.
var moveShape = regexp.MustCompile(`^([a-z]['′’]?\d{1,3}['′’]?)([a-z]['′’]?\d{1,3}['′’]?)([a-z]?)$`)

// FormatMove implements position.Position.
func (b *Board) FormatMove(m position.Move) string {
	text := rules.SquareName(m.From()) + rules.SquareName(m.To())
	if m.Promotion() != position.NoKind {
		text += "q"
	}
	return text
}

// ParseMove implements position.Position. It accepts primes, upper case, and a
// promotion without its q.
func (b *Board) ParseMove(text string) (position.Move, error) {
	parts := moveShape.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if parts == nil {
		if strings.HasPrefix(text, "O-O") {
			return position.NoMove, errors.New("there is no castling on the Möbius board")
		}
		return position.NoMove, errors.New("write a move as two squares, such as b3b5 or a1d79")
	}
	from, err := readSquare(parts[1])
	if err != nil {
		return position.NoMove, err
	}
	to, err := readSquare(parts[2])
	if err != nil {
		return position.NoMove, err
	}
	m, promotion := b.unchecked(from, to), parts[3]
	switch {
	case m == position.NoMove:
		return position.NoMove, b.whyUnreachable(from, to)
	case promotion != "" && m.Promotion() == position.NoKind:
		return position.NoMove, errors.New("that move is not a promotion")
	case promotion != "" && promotion != "q":
		return position.NoMove, errors.New("a pawn can promote only to a queen")
	case b.exposesKing(m):
		return position.NoMove, errors.New("that leaves your king in check")
	}
	return m, nil
}

func readSquare(text string) (square, error) {
	name := strings.Map(func(r rune) rune {
		if strings.ContainsRune("'′’", r) {
			return -1
		}
		return r
	}, text)
	sq, rest, ok := rules.CutSquare(name)
	switch {
	case name[0] >= 'e' && name[0] <= 'h':
		return 0, fmt.Errorf("there is no square %s on the Möbius board: for a chess move, set the variant to chess", name)
	case !ok || rest != "":
		return 0, fmt.Errorf("there is no square %s: columns run from a to d, and rows from 1 to %d", name, strip.Ranks)
	}
	if _, row := strip.Printed(sq); name != text && row < strip.Half {
		return 0, fmt.Errorf("row %d takes no prime: only rows 41 to 80 do", row+1)
	}
	return sq, nil
}

func (b *Board) whyUnreachable(from, to square) error {
	us, mover, target := b.State().Turn, b.pieces.At(from), b.pieces.At(to)
	origin, destination := rules.SquareName(from), rules.SquareName(to)
	var empty Board
	switch {
	case mover == position.NoPiece:
		return fmt.Errorf("there is no piece on %s", origin)
	case mover.Color() != us:
		return fmt.Errorf("the %v on %s is %v's, and it is %v's move", mover.Kind(), origin, us.Other(), us)
	case from == to:
		return errors.New("a move must end on another square")
	case target != position.NoPiece && target.Color() == us:
		return fmt.Errorf("your own %v is on %s", target.Kind(), destination)
	case mover.Kind() == pawn && layout.PawnOn(us, from).Attacks&strip.WindowOf(from, to) != 0:
		return fmt.Errorf("there is nothing for the pawn to capture on %s", destination)
	}
	if empty.pieces.Put(mover, from, 0); empty.reaches(mover, from, to) {
		return fmt.Errorf("the way from %s to %s is blocked", origin, destination)
	}
	return fmt.Errorf("the %v on %s cannot move to %s", mover.Kind(), origin, destination)
}
