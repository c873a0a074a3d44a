// Package policy is the form of a move policy, which rates a quiet move before it is
// searched. A board describes the move by a few aspects, of a byte each, and the
// rating is the sum of a weight for each byte. The command refit learns those weights.
package policy
