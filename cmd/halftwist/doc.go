// Halftwist is a UCI chess engine that also plays Möbius Chess.
//
// With no arguments it speaks UCI on standard input and output. Run
// "halftwist --help" for its subcommands.
//
// The exit status is 0 when done, 1 when a check failed, and 2 for bad usage or
// input.
package main
