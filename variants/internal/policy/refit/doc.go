// Refit learns the weights by which a board rates its quiet moves, and rewrites the
// file that holds them. From the repository's root:
//
//	go run ./variants/internal/policy/refit
//	go run ./variants/internal/policy/refit -variant mobius -positions 150000
//
// It plays itself, takes positions in which the search asks for quiet moves, and
// scores each of those moves by the built-in network, after any captures that follow.
package main
