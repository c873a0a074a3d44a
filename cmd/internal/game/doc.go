// Package game is what the terminal and the browser share: a refereed game on
// any board, its PGN, and the engine as opponent, adviser and commentator.
//
// A refused move or command changes nothing, and its error is fit to show a
// player. The Engine works on copies of a position, so a server need not lock a
// Game while it thinks.
package game
