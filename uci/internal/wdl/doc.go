// Package wdl turns a score into the chances of a win, a draw and a loss, by a
// model fitted to the engine's games against itself.
//
// The command in the refit folder writes models.go. Run it again whenever the
// evaluation changes.
package wdl
