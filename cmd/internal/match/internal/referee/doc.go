// Package referee plays one game between two engines. It keeps their clocks,
// checks their moves on our own board, and says how the game ended.
package referee
