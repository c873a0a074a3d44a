// Package settings reads a match's command line, in the dialect of fastchess and
// cutechess-cli, and lays out its games.
package settings
