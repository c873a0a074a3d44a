// Package epd reads and writes Extended Position Description files, on any
// board: one position a line, each followed by operations such as `bm Nf3;`.
//
// The reader streams. It also takes plain FENs, FENs with operations after their
// counters, and operations that lack a semicolon.
package epd
