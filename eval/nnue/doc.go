// Package nnue evaluates the positions of any board with a small neural network.
//
// Each side sums the rows of weights that the game's feature set lists for its
// rows. The two accumulators, the mover's first, are clamped and go to the output bucket that the
// set picks. A plain output weighs their squares. A layered one takes the squares
// through two hidden layers. All arithmetic is in integers, so every kernel on
// every processor gives the same score.
package nnue
