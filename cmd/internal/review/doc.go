// Package review tells players where they went wrong, on any board.
//
// Start at Reviewer.Review. Each position of a game's main line is searched, what
// was found later is carried back (hindsight.go), and a move is judged by the winning
// chances that it lost (judge.go). Package tactics gives the reason. The findings are
// written into the game's own tree. They are signed, so a second review replaces them
// and touches nothing else. With the built-in engine and a fixed number of nodes, the
// outcome does not depend on the threads.
package review
