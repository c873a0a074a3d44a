// Package mobius plays Möbius Chess: a board of 4 columns and 80 rows joined in
// a ring. docs/mobius.md gives the rules. Generate yields legal moves only.
//
// Below it lie the layout of the pieces, the network's inputs, the move policy and
// the mate evaluation.
package mobius
