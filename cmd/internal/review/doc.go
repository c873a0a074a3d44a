// Package review tells players where they went wrong, on any board.
//
// Each position of a game's main line is searched once, and a move is judged by
// the winning chances that it lost. The findings are written into the game's own
// tree. They are signed, so a second review replaces them and touches nothing
// else. At a fixed number of nodes, the outcome does not depend on the threads.
package review
