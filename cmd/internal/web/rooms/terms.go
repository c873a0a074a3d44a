package rooms

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/web/engines"
	"halftwist/position"
	"halftwist/search"
)

// Kind says who plays in a room.
type Kind string

// The kinds of room.
const (
	Engine Kind = "engine" // a person against the engine
	Online Kind = "online" // two people, on a clock
	Watch  Kind = "watch"  // the engine against itself
)

// Request asks for a room. Only Kind is needed.
type Request struct {
	Kind    Kind   `json:"kind"`
	Variant string `json:"variant"`
	FEN     string `json:"fen"`
	Name    string `json:"name"`
	// Level is the engine's, as a name or a rating; in a Watch room, White's.
	Level      string `json:"level"`
	BlackLevel string `json:"blackLevel"`
	// Engine and BlackEngine likewise name engines that the server offers.
	Engine      string `json:"engine"`
	BlackEngine string `json:"blackEngine"`
	// Color is the person's against the engine: white, black or random.
	Color string `json:"color"`
	// Clock is minutes each and an increment in seconds, as in "5+3". Without it,
	// an online room has the hall's time for each move, and any other has no clock.
	Clock string `json:"clock"`
	// Practice is queen or rook, to practise that mate.
	Practice string `json:"practice"`
}

// terms are what holds for every game of a room.
type terms struct {
	Kind     Kind   `json:"kind"`
	Variant  string `json:"variant"`
	FEN      string `json:"fen,omitempty"`
	Practice string `json:"practice,omitempty"`
	Clock    string `json:"clock,omitempty"`
	// Levels names the engine in each seat, or is empty for a person.
	Levels [2]string `json:"levels"`
	// Engines names the outside engine in each seat, if any.
	Engines [2]string `json:"engines,omitzero"`
}

// terms also returns the seat that plays White first, given a coin toss.
func (q Request) terms(toss int, all *engines.Pool) (t terms, whiteSeat int, err error) {
	rules, err := game.RulesOf(q.Variant)
	if err != nil {
		return t, 0, err
	}
	t = terms{Kind: q.Kind, Variant: rules.Name, FEN: strings.TrimSpace(q.FEN), Practice: q.Practice}
	if strings.TrimSpace(q.Clock) != "" {
		control, err := game.ParseTimeControl(q.Clock)
		if err != nil {
			return t, 0, err
		}
		t.Clock = control.String()
	}
	level := cmp.Or(q.Level, search.Normal.String())
	switch {
	case q.Practice != "":
		if q.Kind != Engine || t.Variant != "chess" || t.FEN != "" {
			return t, 0, errors.New("mating practice is chess against the engine, from a position of its choosing")
		}
		t.Levels[1], t.Engines[1] = cmp.Or(q.Level, search.Max.String()), q.Engine
	case q.Kind == Engine:
		t.Levels[1], t.Engines[1] = level, q.Engine
		seat, ok := map[string]int{"": 0, "white": 0, "black": 1, "random": toss}[strings.ToLower(q.Color)]
		if !ok {
			return t, 0, fmt.Errorf("unknown colour %q: choose white, black or random", q.Color)
		}
		whiteSeat = seat
	case q.Kind == Watch:
		t.Levels, t.Engines = [2]string{level, cmp.Or(q.BlackLevel, level)}, [2]string{q.Engine, q.BlackEngine}
	case q.Kind != Online:
		return t, 0, fmt.Errorf("unknown kind of room %q: choose %s, %s or %s", q.Kind, Engine, Online, Watch)
	}
	for i, name := range t.Engines {
		pool, err := all.Named(name, rules)
		if err != nil {
			return t, 0, err
		}
		if t.Engines[i] = ""; pool.IsOutside() {
			t.Engines[i] = pool.Name()
		}
	}
	return t, whiteSeat, nil
}

// deal settles the start of one game.
func (t terms) deal(whiteSeat int, seed uint64) (*deal, error) {
	fen := t.FEN
	if t.Practice != "" {
		piece, ok := map[string]position.Kind{"queen": position.Queen, "rook": position.Rook}[t.Practice]
		if !ok {
			return nil, fmt.Errorf("unknown practice %q: choose queen or rook", t.Practice)
		}
		var err error
		if fen, err = game.PracticeFEN(piece, seed); err != nil {
			return nil, err
		}
	}
	g, err := game.New(game.Setup{Variant: t.Variant, FEN: fen, Seed: seed})
	if err != nil {
		return nil, err
	}
	if g.Outcome().Over() {
		return nil, fmt.Errorf("that position leaves nothing to play: %s", g.Ending())
	}
	return &deal{FEN: g.FEN(), WhiteSeat: whiteSeat, Seed: seed}, nil
}

// swapsColors reports whether a rematch changes sides. Someone who sets up a
// position against the engine wants another try at the same side of it.
func (t terms) swapsColors() bool {
	return t.Kind != Engine || t.FEN == "" && t.Practice == ""
}
