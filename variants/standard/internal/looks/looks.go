// Package looks rates a quiet move of chess before it is searched. The board
// describes the move by a few aspects, of a byte each, and the rating is the sum
// of a weight for each byte. The command refit learns those weights.
package looks

import (
	_ "embed"
	"unsafe"

	"halftwist/position"
)

// The aspects of a move.
const (
	// FromPlace and ToPlace are its squares, each with the phase of the game.
	FromPlace = iota
	ToPlace
	// FromContest and ToContest are who attacks and defends those squares.
	FromContest
	ToContest
	// FromTerrain and ToTerrain are how they lie to the pawns.
	FromTerrain
	ToTerrain
	// Threat is what the piece newly attacks, and what its own side leaves hanging.
	Threat
	// Duty is what the move rescues or defends, and again what it leaves hanging.
	Duty
	Aspects
)

// Look describes a quiet move.
type Look struct {
	// Sort is the kind of piece, plus Unsafe if it looks to be lost where it goes.
	Sort    uint8
	Aspects [Aspects]uint8
}

// Unsafe is part of a Sort, and Sorts bounds it.
const (
	Unsafe = position.KindLimit
	Sorts  = 2 * Unsafe
)

// Table holds something for each sort of move, and each byte of each aspect.
type Table[T any] [Sorts][Aspects][256]T

// Unit is the sum of weights that makes a move e times as likely to be best.
const Unit = 40

// Magic opens the file of weights, and ends in its version.
const Magic = "HTWSLOOK\x01\x00\x00\x00"

//go:embed weights.bin
var file string

var weights = (*Table[int8])(unsafe.Pointer(unsafe.StringData(file[len(Magic):][:unsafe.Sizeof(Table[int8]{})])))

// Watch is, unless nil, shown each list of moves that a board has rated. Only refit sets it.
var Watch func(pos position.Position, quiets []position.Move, described []Look)

// Rating returns half the sum of the built-in weights, from -100 to 100.
func (l *Look) Rating() int32 {
	w, a := &weights[l.Sort%Sorts], &l.Aspects
	sum := int32(w[FromPlace][a[FromPlace]]) + int32(w[ToPlace][a[ToPlace]]) +
		int32(w[FromContest][a[FromContest]]) + int32(w[ToContest][a[ToContest]]) +
		int32(w[FromTerrain][a[FromTerrain]]) + int32(w[ToTerrain][a[ToTerrain]]) +
		int32(w[Threat][a[Threat]]) + int32(w[Duty][a[Duty]])
	return min(max(sum>>1, -100), 100)
}
