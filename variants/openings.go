package variants

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"halftwist/internal/opening"
	"halftwist/position"
	"halftwist/variants/internal/polyglot"
	"halftwist/variants/standard"
)

// levelLine is how far from one half the expected score of a Book's opening may be.
const levelLine = 0.08

// Admits refuses the Variant tag of a PGN game that cannot be played on as this
// variant. A game without one may be of any.
func (v *Variant) Admits(variantTag string) error {
	tagged, err := Lookup(cmp.Or(variantTag, v.Name))
	// A game of chess is a game of Chess960 too.
	if err == nil && tagged.Name != v.Name && (tagged.Name != "chess" || v.Name != "chess960") {
		return fmt.Errorf("this is a game of %s, not of %s: use -variant %[1]s", tagged.Name, v.Name)
	}
	return err
}

// BookLines gives the lines of a binary book as openings, each once, cut at so many
// plies unless that is negative. A Book gives its sound and level lines, in its own
// order. A Polyglot book's lines are drawn, by weight, and its file stays open
// until they have been ranged over.
func (v *Variant) BookLines(path string, plies int, random *rand.Rand) (lines iter.Seq2[[]position.Move, error], drawn bool, err error) {
	grown, err := LoadBook(path)
	switch {
	case errors.Is(err, ErrNotABook):
		lines, err = v.polyglotLines(path, plies, random)
		return lines, true, err
	case err != nil:
		return nil, false, err
	case grown.Variant.Name != v.Name:
		return nil, false, fmt.Errorf("%s is a book of %s, not of %s: use -variant %[2]s", path, grown.Variant.Name, v.Name)
	}
	return func(yield func([]position.Move, error) bool) {
		for moves, score := range grown.Openings(plies) {
			if math.Abs(score.Expected()-0.5) <= levelLine && !yield(moves, nil) {
				return
			}
		}
	}, false, nil
}

func (v *Variant) polyglotLines(path string, plies int, random *rand.Rand) (iter.Seq2[[]position.Move, error], error) {
	book, err := polyglot.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%w (%w)", opening.ErrNotABook, err)
	}
	if _, isStandard := v.Start().(*standard.Board); !isStandard {
		return nil, errors.Join(fmt.Errorf("%s is a Polyglot book, which is for chess and not %s", path, v.Name), book.Close())
	}
	d := &lineDrawer{book: book, plies: plies, random: random, left: map[uint64][]polyglot.Entry{}, ended: map[uint64]bool{}}
	d.absent = [2]bool{position.White: len(d.entries(v.Start())) == 0, position.Black: len(d.answered(v.Start())) == 0}
	if d.absent == [2]bool{true, true} {
		return nil, errors.Join(cmp.Or(d.err, fmt.Errorf("%w (as a Polyglot book, it has no move for the start position)", opening.ErrNotABook)), book.Close())
	}
	return func(yield func([]position.Move, error) bool) {
		defer func() { _ = book.Close() }() // it was only read
		for {
			line, found := d.draw(v.Start(), nil)
			if !found && d.err == nil || !yield(line, d.err) || d.err != nil {
				return
			}
		}
	}, nil
}

// lineDrawer walks a Polyglot book by weight, and crosses out each move whose lines
// have all been drawn. So the popular lines come first, and none comes twice.
type lineDrawer struct {
	book   *polyglot.Book
	plies  int
	random *rand.Rand
	// absent marks the opponent of a book for one colour.
	absent [2]bool
	// left holds each position's moves that are not crossed out, and ended the
	// positions in which a line has ended.
	left  map[uint64][]polyglot.Entry
	ended map[uint64]bool
	err   error
}

func (d *lineDrawer) draw(pos position.Position, line []position.Move) (whole []position.Move, found bool) {
	key := pos.State().Key
	if _, seen := d.left[key]; !seen && len(line) != d.plies && !d.ended[key] {
		if moves := d.playable(pos); len(moves) > 0 {
			d.left[key] = moves
		}
	}
	if _, goesOn := d.left[key]; !goesOn || len(line) == d.plies {
		found, d.ended[key] = !d.ended[key], true
		return line, found
	}
	for len(d.left[key]) > 0 && d.err == nil {
		i := d.choose(d.left[key])
		m := d.left[key][i].Move
		position.Play(pos, m)
		if pos.Occurrences() == 1 {
			whole, found = d.draw(pos, append(line, m))
		}
		if pos.Unmake(m); found {
			return whole, true
		}
		d.left[key] = slices.Delete(d.left[key], i, i+1)
	}
	return nil, false
}

func (d *lineDrawer) entries(pos position.Position) []polyglot.Entry {
	entries, err := d.book.Entries(pos)
	d.err = cmp.Or(d.err, err)
	return entries
}

// answered lists the moves to which the book has a reply, weighted by those replies.
func (d *lineDrawer) answered(pos position.Position) (moves []polyglot.Entry) {
	for _, m := range position.LegalMoves(pos) {
		position.Play(pos, m)
		weight := 0
		for _, reply := range d.entries(pos) {
			weight += reply.Weight
		}
		if pos.Unmake(m); weight > 0 {
			moves = append(moves, polyglot.Entry{Move: m, Weight: weight})
		}
	}
	return moves
}

// playable leaves out the moves of no weight, and those that repeat or end the game.
func (d *lineDrawer) playable(pos position.Position) []polyglot.Entry {
	list := d.entries
	if d.absent[pos.State().Turn] {
		list = d.answered
	}
	return slices.DeleteFunc(list(pos), func(e polyglot.Entry) bool {
		position.Play(pos, e.Move)
		defer pos.Unmake(e.Move)
		return e.Weight == 0 || pos.Occurrences() > 1 || position.Judge(pos).Over()
	})
}

func (d *lineDrawer) choose(entries []polyglot.Entry) (chosen int) {
	total := 0
	for i, e := range entries {
		if total += e.Weight; d.random.IntN(total) < e.Weight {
			chosen = i
		}
	}
	return chosen
}
