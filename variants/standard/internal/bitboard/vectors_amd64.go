//go:build !purego

package bitboard

import "golang.org/x/sys/cpu"

// HasVectors is whether there is AVX2, with the bit instructions that came with it.
var HasVectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

// HasByteVectors is whether a vector can hold, permute and compress a byte for each
// square: AVX-512 as of Ice Lake and Zen 4.
var HasByteVectors = cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VL && cpu.X86.HasAVX512VBMI && cpu.X86.HasAVX512VBMI2 &&
	cpu.X86.HasAVX512GFNI && cpu.X86.HasBMI2

// Squares holds each square's number, for such vectors.
var Squares = func() (squares [64]uint8) {
	for sq := range squares {
		squares[sq] = uint8(sq)
	}
	return squares
}()
