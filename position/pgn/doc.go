// Package pgn reads and writes games in Portable Game Notation, on any board.
//
// The reader streams, holding one game at a time. It keeps the main line with
// its comments, checks that every move is legal, and passes over variations and
// annotation glyphs. Whatever Write writes, the reader reads back.
package pgn
