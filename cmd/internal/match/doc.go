// Package match plays UCI engines against each other on any of halftwist's
// boards, and measures the difference between them or tunes one's options.
//
// Its command line is that of fastchess and cutechess-cli. A game is on disk
// before it is counted, and a match can be resumed from its PGN file alone.
package match
