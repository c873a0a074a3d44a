// Package prove answers a problemist's questions exactly, on any board: is there
// a mate in N, is it the shortest, and which first moves, or keys, give it?
//
// It deepens one move at a time over a table of proved depths. The attacker
// tries every move, but only checks on the last one; the defender tries the
// likeliest refutations first, and needs only one. Start at Prover.Run, then
// read the two halves of the proof in force.go.
//
// What always holds: nothing is estimated, and no move is left out unless it
// cannot matter. The game's rules apply, so stalemate is no mate, and a line
// ends at the no-progress limit or at a third repetition. Memory is bounded, and
// a Prover that is stopped keeps what it has proved.
package prove
