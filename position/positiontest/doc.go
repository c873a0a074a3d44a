// Package positiontest is the conformance suite that every board runs. It plays
// seeded random games and compares each method of position.Position with a slow
// reference built from the other methods.
package positiontest
