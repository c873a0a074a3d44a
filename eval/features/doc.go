// Package features is what a game supplies so that a network can play it: the
// rows of weights that each side's view of a position sums. The engine and the
// trainer get their rows from the same code, and neither knows a board.
//
// There are two sorts of rows. Each view lies in one zone, such as the part of the
// board where its king stands, and every zone has zoned rows of its own. Common
// rows serve all zones. Their weights are small, which suits facts that are many
// and change often.
package features
