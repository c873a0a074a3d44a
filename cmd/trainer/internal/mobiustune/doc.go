// Package mobiustune learns the Möbius evaluation from the engine's own games.
//
// Play makes games, and Fit moves the weights toward what each position led to:
// a blend of the search's later scores and, in the end, the result.
package mobiustune
