// Package strip is the geometry of the Möbius board.
//
// The mirrorings at the two seams cancel, so the board is a cylinder of 4 lanes
// and 80 ranks, and the seams exist only in how squares are printed. A lane is
// the printed column on rows 1-40 and its mirror image on rows 41-80. Rank 0 is
// White's back row (row 2) and rank 40 is Black's (row 42), which makes
// rank → -rank a symmetry of the game.
package strip
