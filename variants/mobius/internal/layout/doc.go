// Package layout holds where the pieces stand on the strip, and what they attack. The
// board, the evaluators and the move policy all work from it.
//
// Each lane's pieces are kept in an 80-bit ring, so a slide along it is a bit scan.
// Every other line is at most three squares long, and is looked up from the few
// ranks round the piece.
package layout
