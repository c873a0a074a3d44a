// Package spsa tunes an engine's options by simultaneous perturbation stochastic
// approximation (Spall, 1998), with the input and the gains of OpenBench.
//
// Each pair of games is between two copies of the engine, with every parameter
// nudged one way in one and the other way in the other. The parameters then move
// toward the winner's. The nudges follow from the seed and the pair's number, so
// the results, in the order they came, are all that it takes to rebuild a tune.
package spsa
