// Package mating is the mate evaluation of Möbius Chess, by which the search's mate
// helper rates how near one side looks to mating.
package mating
