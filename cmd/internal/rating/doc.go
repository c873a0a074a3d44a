// Package rating fits Elo ratings to the results of many players' games at once.
//
// White's expected share of a game is the logistic function of the two ratings'
// difference plus an advantage for White. The fit maximises the likelihood, with a
// share of ¾ taken as ¾ of a win and ¼ of a loss. Memory grows with the pairings
// and the distinct games, not with the square of the players. The same games give the same
// figures, and every figure is finite. docs/matches.md has the method.
package rating
