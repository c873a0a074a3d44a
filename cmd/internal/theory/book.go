package theory

import (
	"slices"

	"halftwist/position"
	"halftwist/variants"
)

const (
	// mostStrayPlies is how long a game may stay out of the book and still transpose back.
	mostStrayPlies = 6
	mostNextPlies  = 6
)

// byBook finds how far a game followed the built-in book, and how the book goes on.
func byBook(pos position.Position, moves []position.Move) (o Opening, known bool) {
	start, book := pos.Clone(), variants.BuiltInBook()
	// last is the position after o.Plies moves, if the book goes on from it.
	var last position.Position
	for ply := 0; ply <= o.Plies+mostStrayPlies; ply++ {
		var choices [][]position.Move
		if pos.Occurrences() == 1 { // to shuffle back is not to return to theory
			choices = book.Moves(pos)
		}
		if len(choices) > 0 {
			known, o.Plies, last = true, ply, pos.Clone()
		}
		if ply == len(moves) {
			break
		}
		if i := slices.IndexFunc(choices, func(twins []position.Move) bool { return slices.Contains(twins, moves[ply]) }); i >= 0 {
			if o.Plies, last = ply+1, nil; ply == 0 {
				o.Family = family(pos, choices[i])
			}
		}
		position.Play(pos, moves[ply])
	}
	if last != nil {
		line := book.BestLine(last)
		o.Next = Numbered(last, line[:min(len(line), mostNextPlies)])
	}
	if known && o.Plies > 0 {
		o.Name = "Book line " + Numbered(start, moves[:o.Plies])
	}
	return o, known
}

// family names a first move together with its mirror images.
func family(pos position.Position, twins []position.Move) string {
	text := Numbered(pos, twins[:1])
	for _, m := range twins[1:] {
		text += " or " + position.FormatSAN(pos, m)
	}
	return text
}
