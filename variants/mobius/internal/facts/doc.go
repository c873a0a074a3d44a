// Package facts is the feature set of the Möbius network, "mobius-facts". Its inputs
// name no square: they are facts about each pawn, slider, king and side.
package facts
