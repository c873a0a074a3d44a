// Package search finds the best move on any board: iterative deepening over a
// fail-soft principal variation search, with one transposition table (TT) for all threads.
//
// Start at Engine.Search, then read worker.deepen (deepen.go) and worker.search
// (alphabeta.go); each is a list of named steps.
//
// What always holds: the package names no board, a node allocates nothing, one
// thread with the same inputs visits the same nodes, and every reported line is
// legal and ends no later than the game does.
//
// What the heuristics are worth is in docs/figures.md, where it has been measured.
package search
