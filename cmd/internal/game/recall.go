package game

import (
	"errors"
	"io"
	"iter"
)

// Games yields the games of a PGN file one at a time, with an error in place of
// each faulty one.
func Games(r io.Reader) iter.Seq2[*Game, error] {
	return func(yield func(*Game, error) bool) {
		for reader := newReader(r); ; {
			read, err := reader.Read()
			var g *Game
			if err == nil {
				g, err = replay(read)
			}
			if errors.Is(err, io.EOF) || !yield(g, err) {
				return
			}
		}
	}
}

// Recall is like Play, but goes on past a draw by rule, as a recorded game may.
func (g *Game) Recall(text string) error {
	m, err := g.parse(text)
	if err == nil {
		_, err = g.add(m)
	}
	return err
}

// SetTag sets a tag of the game's PGN, such as its Date.
func (g *Game) SetTag(name, value string) { g.source.SetTag(name, value) }
