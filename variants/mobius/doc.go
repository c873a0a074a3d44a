// Package mobius plays Möbius Chess: a board of 4 columns and 80 rows joined in
// a ring, and an evaluator for it. docs/mobius.md gives the rules.
//
// Each lane's pieces are kept in an 80-bit ring, so a slide along it is a bit scan.
// Every other line is at most three squares long, and is looked up from the few
// ranks round the piece. Generate yields legal moves only.
//
// The evaluator is a network, whose inputs are in the files named facts. Those named
// terms serve the older evaluation, whose files of weights still load.
package mobius
