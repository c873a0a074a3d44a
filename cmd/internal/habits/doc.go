// Package habits adds up reviewed games, to show where one player goes wrong.
//
// A Digest is the little that is kept of a game. A Collector takes digests one at a
// time, in memory that does not grow with their number, and gives a Report.
package habits
