// Package nnue evaluates the positions of any board with a small neural network.
//
// Each side's accumulator is the sum of the rows of weights that the game's feature set
// lists for its perspective. The two, the mover's first, are clamped and squared, and
// these activations go to the output bucket that the set picks. A plain output weighs
// them, and a layered one takes them through two hidden layers. All arithmetic is in
// integers, so every kernel on every processor gives the same score.
package nnue
