// Package nnue evaluates chess positions with a small neural network.
//
// Each side sums one row of weights for every man, as seen from its own end of
// the board. The zone of its king picks the set of rows, and the board is
// mirrored when that king is on the e to h files. The two sums, the mover's
// first, are clamped, squared and weighed by one of eight heads, chosen by the
// number of men. All arithmetic is in integers, so every kernel on every
// processor gives the same score.
package nnue
