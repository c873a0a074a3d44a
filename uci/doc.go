// Package uci is the engine's side of the Universal Chess Interface.
//
// Whatever the input, three things hold. Every "go" gets exactly one "bestmove".
// A command that cannot be obeyed gets an "info string" that names the cause,
// and the session goes on. After a refused position nothing is searched until
// a good one arrives.
//
// One goroutine reads and obeys the commands. A search runs on another, and has
// the search engine to itself until it ends.
package uci
