// Package movepolicy is the move policy of Möbius Chess: it describes the quiet moves
// of a position, and rates them by built-in weights. Like the network's inputs, no
// description tells up from down, left from right or White from Black.
package movepolicy
