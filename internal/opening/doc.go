// Package opening supplies the starts of games on any board: from a book, or of
// random moves. Matches, genfens and the trainer all get theirs here.
//
// A book is EPD, PGN or one of the board's own binary kinds, and may be gzipped.
// The openings depend only on the file and the seed. Each random move takes one
// number from its source of chance. Seeded data and saved matches rely on both.
package opening
