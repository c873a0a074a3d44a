// Package keys has the vector kernels of move ordering: it sums the histories of quiet
// moves into keys, and finds the greatest key.
package keys
