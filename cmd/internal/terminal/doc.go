// Package terminal plays a game against the engine in a text terminal, in the
// manner of the BORIS table-top computer.
//
// It prints a scrolling transcript, so the same code serves a terminal and a
// pipe. A line that is refused changes nothing. The rules and the engine are
// package game's.
package terminal
