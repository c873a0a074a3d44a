package policy

import (
	"unsafe"

	"halftwist/position"
)

const (
	// Aspects is the number of bytes that describe a move.
	Aspects = 8
	// Sorts bounds Description.Sort.
	Sorts = 16
	// Unit is the sum of weights that makes a move e times as likely to be best.
	Unit = 40
	// Magic opens a file of weights, and ends in its version.
	Magic = "HTWSLOOK\x01\x00\x00\x00"
)

// Description tells of a quiet move. Each Sort of move has weights of its own.
type Description struct {
	Sort    uint8
	Aspects [Aspects]uint8
}

// Board is a position whose GenerateDistinct rates moves by a policy.
type Board interface {
	position.Position
	// DescribeQuiets describes moves that GenerateDistinct gave.
	DescribeQuiets(quiets []position.Move) []Description
}

// Table holds something for each sort of move, and each byte of each aspect.
type Table[T any] [Sorts][Aspects][256]T

// Weights rates moves. It is only read.
type Weights Table[int8]

// Embedded returns the weights in a built-in file, without a copy.
func Embedded(file string) *Weights {
	if file[:len(Magic)] != Magic || len(file) != len(Magic)+int(unsafe.Sizeof(Weights{})) {
		panic("this build embeds a bad move policy")
	}
	return (*Weights)(unsafe.Pointer(unsafe.StringData(file[len(Magic):])))
}

// Rate returns half the sum of a move's weights, from -100 to 100.
func (w *Weights) Rate(d *Description) int32 {
	of, a := &w[d.Sort%Sorts], &d.Aspects
	return Rating(int32(of[0][a[0]]) + int32(of[1][a[1]]) + int32(of[2][a[2]]) + int32(of[3][a[3]]) +
		int32(of[4][a[4]]) + int32(of[5][a[5]]) + int32(of[6][a[6]]) + int32(of[7][a[7]]))
}

// Rating turns a sum of weights into a rating.
func Rating(sum int32) int32 { return min(max(sum>>1, -100), 100) }
