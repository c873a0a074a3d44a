package endgame

import (
	"fmt"
	"slices"
	"strings"

	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
)

type (
	square = position.Square
	color  = position.Color
	placed = position.Placed
)

const maxPieces = 4

// ending is a set of pieces, with White the stronger side.
type ending struct {
	name string
	// pieces lists the anchors, then the free pieces. The last one's square is the
	// column of a matrix, and that of the one before, if free, is the row.
	pieces  []position.Piece
	anchors int
}

// The places in endings of the two that are built in memory.
const (
	kingQueen = iota
	kingRook
	builtIn
)

// endings is in the order of building: each depends only on earlier ones.
var endings = [...]ending{
	newEnding("KQvK", "kKQ"), newEnding("KRvK", "kKR"), newEnding("KPvK", "PKk"),
	newEnding("KQQvK", "kKQQ"), newEnding("KQRvK", "kKQR"), newEnding("KRRvK", "kKRR"),
	newEnding("KQvKQ", "kKqQ"), newEnding("KQvKR", "kKrQ"), newEnding("KRvKR", "kKrR"),
}

func newEnding(name, letters string) ending {
	e := ending{name: name, anchors: 2}
	for _, letter := range []byte(letters) {
		e.pieces = append(e.pieces, position.PieceFromLetter(letter))
	}
	if e.hasPawn() {
		e.anchors = 1
	}
	return e
}

// Endings returns the names of the endings that are kept in files. K+Q v K and
// K+R v K are not among them: they are solved in memory at first need.
func Endings() (names []string) {
	for _, e := range endings[builtIn:] {
		names = append(names, e.name)
	}
	return names
}

// Lookup returns the standard name of an ending written as "KQvKR", "krkq" or
// "K+Q v K+R".
func Lookup(name string) (string, error) {
	id, err := find(name)
	if err != nil {
		return "", err
	}
	return endings[id].name, nil
}

func find(name string) (id int, err error) {
	letters := strings.NewReplacer("VS", "", "V", "", "+", "", "-", "", " ", "").Replace(strings.ToUpper(name))
	if sides := strings.Split(letters, "K"); len(sides) == 3 && sides[0] == "" && len(letters) <= maxPieces && strings.Trim(letters, "KQRP") == "" {
		var pieces []placed
		for _, letter := range []byte("K" + sides[1] + strings.ToLower("K"+sides[2])) {
			pieces = append(pieces, placed{Piece: position.PieceFromLetter(letter)})
		}
		if id, _ := classify(pieces); id >= 0 {
			return id, nil
		}
	}
	return 0, fmt.Errorf("there is no table for %.20q: the endings are KQvK, KRvK, %s", name, strings.Join(Endings(), ", "))
}

// material counts each sort of piece in four bits, White's in the low word.
type material uint64

func materialOf(p position.Piece) material { return 1 << (p % position.PieceLimit * 4) }

var materials = func() (all [len(endings)]material) {
	for id, e := range endings {
		for _, p := range e.pieces {
			all[id] += materialOf(p)
		}
	}
	return all
}()

// classify returns the pieces' ending, or -1, and whether the colours are swapped.
func classify(pieces []placed) (id int, swapped bool) {
	var sum material
	for _, piece := range pieces {
		sum += materialOf(piece.Piece)
	}
	if id = slices.Index(materials[:], sum); id >= 0 {
		return id, false
	}
	return slices.Index(materials[:], sum<<32|sum>>32), true
}

func (e *ending) hasPawn() bool { return e.pieces[0].Kind() == position.Pawn }

// rows returns the height of a frame's matrix.
func (e *ending) rows() int {
	if len(e.pieces)-e.anchors == 2 {
		return strip.Squares
	}
	return 1
}
