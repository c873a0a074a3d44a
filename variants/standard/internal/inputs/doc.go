// Package inputs is what a network sees of chess: pieces by king bucket, threats and
// pawn pairs. The engine and the trainer get their rows from this same code.
package inputs
