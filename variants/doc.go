// Package variants lists the games by name, and wires each board to its
// evaluator, its search settings and its tables.
//
// It is the only package that asks which game is being played. A new game needs
// a board, a file like chess.go, and a line in registry.
package variants
