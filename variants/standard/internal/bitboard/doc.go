// Package bitboard holds sets of the 64 squares, from a1 = 0 to h8 = 63, and finds
// what pieces attack. It knows nothing of turns, castling or legality.
package bitboard
