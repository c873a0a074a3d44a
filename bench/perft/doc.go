// Package perft counts the leaves of a position's tree of legal moves, which
// proves a move generator against known counts. It uses no hashing, and counts
// the last ply without making its moves.
//
// It also holds another engine's counts against ours, and finds where they part.
package perft
