// Package syzygy reads Ronald de Man's endgame tables, of up to seven pieces.
//
// An ending has two files: KQvKR.rtbw holds the result of each position (win,
// draw or loss, WDL) and KQvKR.rtbz the distance to the next capture or pawn
// move of best play (distance to zeroing, DTZ). A file has one part for each
// side to move that it covers and, with pawns, for each column of the leading
// pawn. A part is a layout, which numbers the positions, and a compressed
// stream of values in that order.
//
// Files are mapped into memory and never trusted: whatever they hold, and even
// if they shrink while in use, a probe returns. A file found damaged is
// reported once and not read again.
//
// The tests write small tables of their own. Those that need real files look in
// $HALFTWIST_TESTDATA/syzygy, and skip if the variable is unset.
package syzygy
