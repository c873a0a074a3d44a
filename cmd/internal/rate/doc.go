// Package rate gives joint Elo ratings and a crosstable to the players of PGN
// files, on any board. It reads only the names and the result of each game.
package rate
