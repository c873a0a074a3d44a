// Package archive keeps a match's games in a PGN file, which is also all that
// resuming the match needs. With one record there are no two to disagree.
//
// A game is appended in a single write. Its MatchId tag holds a format version,
// a fingerprint of the settings, the seed and the start of the run; its
// MatchGame tag holds its number in the schedule. A game of a tune also has
// TunePairs, the length that the tune then had, which sets its strides. WhiteBuild
// and BlackBuild are digests of the engines; games saved without them still count.
package archive
