// Package rooms keeps the games that the server hosts: their seats, clocks and
// engine opponents, and the files that bring them back after a restart.
//
// A room changes only by an event, and an event is in the room's journal before
// anyone hears of it. Replaying the journal therefore rebuilds all that a player
// has been told.
package rooms
