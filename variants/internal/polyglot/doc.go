// Package polyglot reads opening books in the Polyglot format.
//
// A book is a list of 16-byte entries sorted by position key, each with a move
// and its weight. Nothing in it is trusted: only legal moves come out.
package polyglot
