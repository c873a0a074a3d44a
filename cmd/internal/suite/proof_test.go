package suite

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"
	"testing"

	"halftwist/position"
	"halftwist/position/epd"
	"halftwist/variants"
)

// prover searches every line, with no evaluation and nothing of halftwist's search.
type prover struct {
	pos     position.Position
	buffers [8][]position.Move
}

// forces reports whether side can end the game within plies with at least share.
func (p *prover) forces(side position.Color, share position.Share, plies int) bool {
	if outcome := position.Judge(p.pos); outcome.Over() || plies <= 0 {
		return outcome.Over() && outcome.ShareOf(side) >= share
	}
	if p.buffers[plies] == nil {
		p.buffers[plies] = make([]position.Move, p.pos.Rules().MaxMoves)
	}
	ours := p.pos.State().Turn == side
	for _, m := range p.buffers[plies][:p.pos.Generate(position.AllMoves, p.buffers[plies])] {
		if ours && plies == 1 && share == position.Win && !p.pos.GivesCheck(m) {
			continue // only a check can mate
		}
		if p.forcesAfter(m, side, share, plies-1) == ours {
			return ours
		}
	}
	return !ours
}

func (p *prover) forcesAfter(m position.Move, side position.Color, share position.Share, plies int) bool {
	position.Play(p.pos, m)
	defer p.pos.Unmake(m)
	return p.forces(side, share, plies)
}

// provesMate holds if the mate is exact, and the best moves are all that achieve it.
func (p *prover) provesMate(c Case) bool {
	us := p.pos.State().Turn
	winner, plies := us, 2*c.Mate-1
	if c.Mate < 0 {
		winner, plies = us.Other(), -2*c.Mate
	}
	return !p.forces(winner, position.Win, plies-2) && p.splits(c, func(m position.Move, best bool) bool {
		mates := p.forcesAfter(m, winner, position.Win, plies-1)
		if winner == us {
			return mates == best
		}
		return mates && p.forcesAfter(m, winner, position.Win, plies-3) != best
	})
}

// provesShare holds if the best moves force a share that every other move forfeits.
func (p *prover) provesShare(c Case, plies int) bool {
	us := p.pos.State().Turn
	return slices.ContainsFunc([]position.Share{position.Quarter, position.ThreeQuarters}, func(share position.Share) bool {
		return p.splits(c, func(m position.Move, best bool) bool {
			if best {
				return p.forcesAfter(m, us, share, plies-1)
			}
			return p.forcesAfter(m, us.Other(), share.Other()+1, plies-1)
		})
	})
}

func (p *prover) splits(c Case, holds func(m position.Move, best bool) bool) bool {
	return len(c.Best) > 0 && !slices.ContainsFunc(position.LegalMoves(p.pos), func(m position.Move) bool {
		return !holds(m, slices.Contains(c.Best, m))
	})
}

func TestEveryBuiltInAnswerIsProved(t *testing.T) {
	mobius, err := variants.Lookup("mobius")
	if err != nil {
		t.Fatal(err)
	}
	cases, err := BuiltIn(mobius)
	if err != nil {
		t.Fatal(err)
	}
	records := epd.NewReader(bytes.NewReader(mobiusSuite), "", func(string) (position.Position, error) { return mobius.Start(), nil })
	for _, c := range cases {
		record, err := records.Read()
		if err != nil {
			t.Fatal(err)
		}
		p := &prover{pos: c.Position}
		plies, _ := strconv.Atoi(record.Text("acd"))
		proves := func(c Case) bool { return c.Mate != 0 && p.provesMate(c) || c.Mate == 0 && p.provesShare(c, plies) }
		if !proves(c) {
			t.Errorf("%s: %s is not proved", c.ID, c.Wanted())
		}
		for _, m := range c.Avoid {
			if !p.forcesAfter(m, p.pos.State().Turn.Other(), position.Quarter, 0) {
				t.Errorf("%s: a move to avoid does not stalemate", c.ID)
			}
		}
		// The proof must be able to fail.
		c.Best = slices.DeleteFunc(position.LegalMoves(p.pos), func(m position.Move) bool { return slices.Contains(c.Best, m) })[:1]
		if proves(c) {
			t.Errorf("%s: the wrong answer %s is proved too", c.ID, c.Wanted())
		}
	}
	if _, err := records.Read(); !errors.Is(err, io.EOF) {
		t.Errorf("a record was not made a case: %v", err)
	}
}
