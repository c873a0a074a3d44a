// Package book is the opening book of Möbius Chess, which the engine grows by
// searching positions and playing games from them.
//
// Positions that a symmetry of the strip maps onto each other are one entry. A
// book depends only on the engine, its Effort and its size: not on the number of
// threads, nor on how often its growth was stopped.
package book
