// Package standard is the 8x8 board, for chess and Chess960.
//
// Squares run from a1 = 0 to h8 = 63, and a set of squares is a uint64. The
// generator makes only legal moves, from the checkers and pins that every move
// brings up to date. A Board always has one king a side, at most sixteen pieces a
// side, and an en passant square only when the capture is legal.
//
// Its bitboards, network inputs, move policy, endings and mate evaluation are
// packages below it.
package standard
