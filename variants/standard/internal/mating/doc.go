// Package mating is chess's mate evaluation, by which the search's mate helper
// judges how near a side is to mating.
package mating
