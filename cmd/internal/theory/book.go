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
	for ply := 0; ply <= o.Plies+mostStrayPlies; ply++ {
		var entries []variants.BookEntry
		if pos.Occurrences() == 1 { // to shuffle back is not to return to theory
			entries = book.Entries(pos)
		}
		if len(entries) > 0 {
			known, o.Plies = true, ply
			o.Next = Numbered(pos, entries[0].Line[:min(len(entries[0].Line), mostNextPlies)])
		}
		if ply == len(moves) {
			break
		}
		if i := slices.IndexFunc(entries, func(e variants.BookEntry) bool { return e.Move == moves[ply] }); i >= 0 {
			if o.Plies, o.Next = ply+1, ""; ply == 0 {
				o.Family = family(pos, entries, i)
			}
		}
		position.Play(pos, moves[ply])
	}
	if known && o.Plies > 0 {
		o.Name = "Book line " + Numbered(start, moves[:o.Plies])
	}
	return o, known
}

// family names a first move together with its mirror images.
func family(pos position.Position, entries []variants.BookEntry, i int) string {
	for entries[i].Twin {
		i--
	}
	text := Numbered(pos, entries[i].Line[:1])
	for i++; i < len(entries) && entries[i].Twin; i++ {
		text += " or " + position.FormatSAN(pos, entries[i].Move)
	}
	return text
}
