// Package endgame solves Möbius endings of three and four pieces by retrograde
// analysis, stores the results, and answers the search from them.
//
// An ending's pieces are of two sorts. Its anchors (both kings, or the pawn) are
// brought to a standard place by the strip's symmetries, and each such place is a
// frame. The one or two other pieces are free: their squares index a bit matrix, so
// the solver advances every position of a frame by one ply in a few word
// operations.
//
// A position keeps three distances, which together settle its result at any
// reading of the no-progress clock: see entry.
package endgame
