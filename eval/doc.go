// Package eval defines how the search asks what a position is worth: from an
// Evaluator's estimate, or from a Prober's endgame tables.
package eval
