// Package mobiustune makes what a Möbius network learns from.
//
// A Session plays games. AddOutlooks labels each position with what it led to: a
// blend of the search's later scores and, in the end, the result. A Copyist labels
// positions with another evaluation's scores.
package mobiustune
