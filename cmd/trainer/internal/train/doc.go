// Package train fits a network to labelled positions, on the CPU.
//
// The network is cut into slabs of 128 hidden units. A slab's share of a batch
// fits the processor's cache, and threads share nothing but the batch, so the
// result does not depend on how many there are. Sums run in the integers that
// the engine will use, while the weights behind them are kept as floats.
package train
