// Package practice turns mistakes into puzzles, judges tries at them, and keeps a
// deck in which the missed ones come back. The terminal and the browser share it.
package practice
