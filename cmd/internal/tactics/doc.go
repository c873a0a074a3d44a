// Package tactics names what an engine's line does: a fork, a pin, a back-rank mate.
//
// It searches nothing, and sees a board only through position.Position. A motif is
// named only if the line mates or wins material by it.
package tactics
