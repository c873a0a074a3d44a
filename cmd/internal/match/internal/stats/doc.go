// Package stats turns game results into Elo estimates and sequential tests.
//
// It follows the formulas of fastchess and fishtest, for any number of evenly
// spaced outcomes: five for pairs of chess games, nine with quarter points.
package stats
