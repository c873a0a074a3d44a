// Package pgn reads and writes games in Portable Game Notation, on any board.
//
// A game is a tree of Nodes, with marks, comments, variations and passes. A Game
// lists its main line as Moves, for the many callers that need no more.
//
// A game that is read, and written with Format.AsRead, comes back with all that it
// held. Text that is not UTF-8 keeps its bytes, whatever its code page. Comments keep
// their line breaks and gain none. PGN cannot put a "}" between braces, so in a new
// comment it becomes ")".
//
// The reader streams, holding one game at a time, and checks that every move is
// legal. A game may have 200,000 plies in a line, a million in all, variations
// nested 10,000 deep, 1,000 tags and 16 MiB of text. Within those limits,
// whatever Write writes, the reader reads back.
package pgn
