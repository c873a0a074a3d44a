// Package theory tells which opening a game is, and where it left what is known.
//
// Chess openings are named by position, so that transpositions count. The names
// come from lichess-org/chess-openings and its contributors (CC0). A board that
// has a built-in book, and no names, shows the book's line in their place. Nothing
// is read until the first call.
package theory
