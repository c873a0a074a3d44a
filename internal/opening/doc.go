// Package opening makes openings of random moves, on any board.
//
// An opening depends only on its source of chance and, if it is judged, on the
// engine. Each move takes one number from that source, which seeded data and saved
// matches rely on.
package opening
