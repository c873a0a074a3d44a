// Package nnue evaluates the positions of any board with a small neural network.
//
// Each side sums the rows of weights that the game's feature set lists for its
// view. The two sums, the mover's first, are clamped, squared and weighed by the
// head that the set picks. All arithmetic is in integers, so every kernel on
// every processor gives the same score.
package nnue
