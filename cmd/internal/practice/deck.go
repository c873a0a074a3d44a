package practice

import (
	"slices"
	"time"
)

// Card is a puzzle with a player's progress at it.
type Card struct {
	Puzzle
	// Solved counts the times that it was solved at the first try and without a hint,
	// and Missed the other times.
	Solved int `json:"solved"`
	Missed int `json:"missed"`
	// Level is 0 after a miss, and rises each time that the card is solved when due.
	Level int `json:"level"`
	// Seen is when it was last tried, and Due when it comes back. A new card has neither.
	Seen time.Time `json:"seen,omitzero"`
	Due  time.Time `json:"due,omitzero"`
}

// knownLevel is where a puzzle starts that is solved at first sight.
const knownLevel = 3

// rest is how long a card of some level stays away.
func rest(level int) time.Duration {
	const day = 24 * time.Hour
	rests := []time.Duration{5 * time.Minute, day, 3 * day, 7 * day, 21 * day, 60 * day, 180 * day}
	return rests[min(max(level, 0), len(rests)-1)]
}

// After returns the card once it has been solved or missed.
func (c Card) After(solved bool, now time.Time) Card {
	now = now.UTC().Truncate(time.Millisecond)
	switch {
	case !solved:
		c.Level = 0
		c.Missed++
	case c.Seen.IsZero():
		c.Level = knownLevel
	case c.Level == 0 || !now.Before(c.Due):
		c.Level++
	}
	if solved {
		c.Solved++
	}
	c.Seen, c.Due = now, now.Add(rest(c.Level))
	return c
}

// Deck is a player's cards, one for each position.
type Deck []Card

// Deal makes new cards of puzzles.
func Deal(puzzles []Puzzle) Deck {
	deck := make(Deck, len(puzzles))
	for i, p := range puzzles {
		deck[i].Puzzle = p
	}
	return deck
}

// Merge returns the deck with more cards. Of two for one position, the one tried
// later stays, so that nothing is undone by loading a file twice.
func (d Deck) Merge(more Deck) Deck {
	merged, places := make(Deck, 0, len(d)+len(more)), make(map[string]int, len(d)+len(more))
	for _, c := range slices.Concat(d, more) {
		if place, known := places[c.Key()]; !known {
			places[c.Key()], merged = len(merged), append(merged, c)
		} else if c.Seen.After(merged[place].Seen) {
			merged[place] = c
		}
	}
	return merged
}

// Waiting lists the cards to try now, in order: those that are due, the new ones,
// and last the missed ones whose short rest is not over.
func (d Deck) Waiting(now time.Time) Deck {
	var due, fresh, missed Deck
	for _, c := range d.ByDue() {
		switch {
		case c.Seen.IsZero():
			fresh = append(fresh, c)
		case !c.Due.After(now):
			due = append(due, c)
		case c.Level == 0:
			missed = append(missed, c)
		}
	}
	return slices.Concat(due, fresh, missed)
}

// ByDue returns the cards with the new ones first, and then as they fall due.
func (d Deck) ByDue() Deck {
	return slices.SortedStableFunc(slices.Values(d), func(a, b Card) int { return a.Due.Compare(b.Due) })
}

// Only returns the cards that are also among others.
func (d Deck) Only(others Deck) Deck {
	wanted := make(map[string]bool, len(others))
	for _, c := range others {
		wanted[c.Key()] = true
	}
	return slices.DeleteFunc(slices.Clone(d), func(c Card) bool { return !wanted[c.Key()] })
}
