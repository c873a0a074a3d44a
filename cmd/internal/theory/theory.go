package theory

import (
	"fmt"
	"slices"
	"strings"

	"halftwist/position"
	"halftwist/position/pgn"
)

// Opening is what theory says of a game so far. The zero value says nothing.
type Opening struct {
	// ECO is a code such as "B90". A book's line has none.
	ECO string `json:"eco,omitempty"`
	// Name is such as "Sicilian Defense: Najdorf Variation", or "Book line 1. a5 d39".
	Name string `json:"name,omitempty"`
	// Family groups openings: "Sicilian Defense", or a book's first move.
	Family string `json:"family,omitempty"`
	// Plies counts the game's moves up to its last position in theory.
	Plies int `json:"plies"`
	// Left is the move after those, such as "7... h6", if one has been played.
	Left string `json:"left,omitempty"`
	// Next is how a book goes on from that position, such as "2. Qa3 Rd40".
	Next string `json:"next,omitempty"`
}

// Of finds the opening of the legal moves played from start, up to any pass. It
// leaves start as it is.
func Of(start position.Position, moves []position.Move) Opening {
	if pass := slices.Index(moves, position.NoMove); pass >= 0 {
		moves = moves[:pass]
	}
	find := byBook
	if hasNames(start.Rules()) {
		find = byName
	}
	o, known := find(start.Clone(), moves)
	if !known {
		return Opening{}
	}
	if o.Plies < len(moves) {
		pos := start.Clone()
		for _, m := range moves[:o.Plies] {
			position.Play(pos, m)
		}
		o.Left = Numbered(pos, moves[o.Plies:o.Plies+1])
	}
	return o
}

// OfGame finds the opening of a game's main line.
func OfGame(g *pgn.Game) Opening {
	moves := make([]position.Move, len(g.Moves))
	for i, m := range g.Moves {
		moves[i] = m.Move
	}
	return Of(g.Start, moves)
}

// Tag adds the ECO and Opening tags that the game lacks, or gives as unknown.
func (o Opening) Tag(g *pgn.Game) {
	for _, tag := range []pgn.Tag{{Name: "ECO", Value: o.ECO}, {Name: "Opening", Value: o.Name}} {
		if tag.Value != "" && strings.Trim(g.Tag(tag.Name), "?- ") == "" {
			g.SetTag(tag.Name, tag.Value)
		}
	}
}

// Title is the code and the name, such as "B20 Sicilian Defense".
func (o Opening) Title() string { return strings.TrimSpace(o.ECO + " " + o.Name) }

// String says it all in a line for a player, which is empty if nothing is known.
func (o Opening) String() string {
	var parts []string
	if o.Name != "" {
		parts = append(parts, o.Title())
	}
	switch {
	case o.Left != "" && o.Next != "":
		parts = append(parts, fmt.Sprintf("%s left theory (the book has %s)", o.Left, o.Next))
	case o.Left != "":
		parts = append(parts, o.Left+" left theory")
	case o.Next != "" && o.Name != "":
		parts = append(parts, "the book goes on "+o.Next)
	case o.Next != "":
		parts = append(parts, "The book's line is "+o.Next)
	}
	return strings.Join(parts, "; ")
}

// Numbered writes a legal line with its move numbers, such as "7... h6 8. Bh4".
func Numbered(pos position.Position, line []position.Move) string {
	var words []string
	for i, san := range position.FormatLine(pos, line) {
		switch ply := int(pos.State().Ply) + i; {
		case ply%2 == 0:
			words = append(words, fmt.Sprintf("%d.", ply/2+1))
		case i == 0:
			words = append(words, fmt.Sprintf("%d...", ply/2+1))
		}
		words = append(words, san)
	}
	return strings.Join(words, " ")
}
