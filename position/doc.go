// Package position is what every board has in common: pieces, squares, moves, and
// the Position interface that the search and the screens play through.
//
// It names no board. The interface is coarse, so that loops over squares stay
// inside a board and a node costs only a few dynamic calls.
package position
