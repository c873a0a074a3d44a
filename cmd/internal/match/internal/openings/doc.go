// Package openings supplies the starts of a match's games, from a book or at
// random. An opening depends only on its number and the seed, so a resumed match
// meets the same ones.
package openings
