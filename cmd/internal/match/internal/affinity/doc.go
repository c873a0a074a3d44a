// Package affinity shares a machine's processors out among a match's games.
package affinity
