package endgame

import (
	"context"
	"fmt"

	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
)

// Summary describes a solved ending, in which White is the stronger side. Its
// arrays are indexed by the side to move.
type Summary struct {
	// Results counts the legal positions by White's share, with no clock. Without
	// a pawn, the black king's row is held fixed.
	Results [2][position.Win + 1]int
	// Spoiled counts the positions whose result the no-progress rule changes even
	// from a clock of 0.
	Spoiled [2]int
	// LongestMate is in plies, for either side.
	LongestMate [2]int
	// LongestQuiet is the most plies that a win needs without a capture or pawn move.
	LongestQuiet [2]int
}

// solve fills t.loaded[id], using the endings before it. status may be nil.
func (t *Tables) solve(ctx context.Context, id int, status func(string)) (Summary, error) {
	e := &endings[id]
	report := func(format string, args ...any) error {
		if status != nil {
			status(fmt.Sprintf(format, args...))
		}
		return ctx.Err()
	}
	together := e.frames()
	if e.hasPawn() {
		together = 1
	}
	var summary Summary
	t.loaded[id] = &table{ending: e}
	for first := 0; first < e.frames(); first += together {
		s := newStage(e, first, together)
		for frame := range together {
			if err := report("listing positions, %d%%", 100*(first+frame)/e.frames()); err != nil {
				return summary, err
			}
			s.survey(frame, t)
		}
		s.findStuck()
		for attacker := range color(2) {
			for g, name := range [goals]string{"mates", "wins", "stalemates"} {
				tick := func(ply int) error {
					if e.hasPawn() {
						return nil
					}
					return report("%v's %s, ply %d", attacker, name, ply)
				}
				if err := s.newRetrograde(attacker, goal(g)).run(tick); err != nil {
					return summary, err
				}
			}
		}
		s.appendTo(t.loaded[id], &summary)
	}
	return summary, nil
}

func (s *stage) appendTo(t *table, summary *Summary) {
	for frame := range s.frames {
		copies := s.ending.copies(s.firstFrame + frame)
		for turn := range color(2) {
			for i := frame * s.rows; i < (frame+1)*s.rows; i++ {
				entries, legal := s.entries[turn][i*strip.Squares:][:strip.Squares], &s.legal[turn][i]
				t.appendRow(entries, legal)
				summary.addRow(turn, entries, legal, copies)
			}
		}
	}
}

func (s *Summary) addRow(turn color, entries []entry, legal *row, copies int) {
	draws, room := legal.count(), roomAt(0)
	for _, e := range entries {
		if e == 0 {
			continue
		}
		draws--
		share := e.share(unhurried)
		s.Results[turn][position.Scored(turn, share, position.Ongoing).White] += copies
		if e.share(room) != share {
			s.Spoiled[turn] += copies
		}
		if e.plies(win) != never {
			s.LongestMate[turn] = max(s.LongestMate[turn], e.plies(mate))
			s.LongestQuiet[turn] = max(s.LongestQuiet[turn], e.plies(win))
		}
	}
	s.Results[turn][position.Draw] += draws * copies
}
