// Package terms is the evaluator that plays with an HTMOBNET file, which is also the
// first teacher of the Möbius network.
//
// A term is a fact about one side, such as "a rook stands behind its own pawn",
// with an amount. Each has a linear weight for every size of the opposing army.
// Each also feeds a small hidden layer twice, once in its own side's accumulator
// and once in the other's, and that layer learns how terms combine.
package terms
