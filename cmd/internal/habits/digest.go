package habits

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"halftwist/cmd/internal/review"
	"halftwist/cmd/internal/tactics"
	"halftwist/cmd/internal/theory"
	"halftwist/position"
	"halftwist/position/pgn"
)

// Digest is what is kept of a reviewed game. Browsers store it.
type Digest struct {
	ID      string `json:"id"`
	Variant string `json:"variant"`
	// Title is such as "Molinari - Bordais, 1979".
	Title string `json:"title"`
	// Date is as much of "2024.03.17 18:05:00" as is known.
	Date    string         `json:"date,omitempty"`
	Opening theory.Opening `json:"opening"`
	// Sides is indexed by colour.
	Sides [2]Side `json:"sides"`
}

// Side is one player's part in a game.
type Side struct {
	Name      string           `json:"name"`
	Total     Tally            `json:"total"`
	Phases    map[string]Tally `json:"phases,omitempty"`
	TimeLeft  map[string]Tally `json:"timeLeft,omitempty"`
	TimeSpent map[string]Tally `json:"timeSpent,omitempty"`
	// Slips are the mistakes and blunders, in the order of play.
	Slips []Slip `json:"slips,omitempty"`
}

// Slip is a mistake or a blunder.
type Slip struct {
	// GameID and Game are its digest's ID and Title.
	GameID  string `json:"gameId"`
	Game    string `json:"game"`
	Variant string `json:"variant"`
	// FEN is the position before the move, and Last the squares of the move before that.
	FEN  string   `json:"fen"`
	Last []string `json:"last,omitempty"`
	// Move is written as "12... Nf6??". Played and Best are in SAN.
	Move   string `json:"move"`
	Played string `json:"played"`
	Best   string `json:"best"`
	// Before and After are evaluations from White's side.
	Before string `json:"before"`
	After  string `json:"after"`
	// Loss is the winning chances given up, from 0 to 2.
	Loss   float64 `json:"loss"`
	Phase  string  `json:"phase"`
	Remark string  `json:"remark"`
	// Allowed and Missed are the chief motifs of the refutation and of the best line.
	Allowed tactics.Theme `json:"allowed,omitempty"`
	Missed  tactics.Theme `json:"missed,omitempty"`
}

// IDOf names a game by its players, date and moves, whatever its notes.
func IDOf(g *pgn.Game) string {
	hash := sha256.New()
	fmt.Fprintln(hash, NameOf(g, position.White), NameOf(g, position.Black), dateOf(g), knownTag(g, "Round"), g.Start.FEN())
	pos := g.Start.Clone()
	for _, m := range g.Moves {
		fmt.Fprintln(hash, pos.FormatMove(m.Move))
		position.Play(pos, m.Move)
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}

// DigestOf sums up a game with its review.
func DigestOf(g *pgn.Game, report review.Report) (Digest, error) {
	atStart, err := startingPieces(g.Start.Rules())
	if err != nil {
		return Digest{}, err
	}
	d := Digest{ID: IDOf(g), Variant: g.Start.Rules().Name, Date: dateOf(g), Opening: theory.OfGame(g)}
	d.Title = NameOf(g, position.White) + " - " + NameOf(g, position.Black)
	if day, _, _ := strings.Cut(d.Date, " "); day != "" {
		d.Title += ", " + day
	}
	pos, phases := g.Start.Clone(), make([]string, len(report.Moves))
	var last []string
	for i, m := range report.Moves {
		phases[i] = phaseOf(pos, atStart, i < d.Opening.Plies)
		if m.Mark == pgn.Mistake || m.Mark == pgn.Blunder {
			e := slipOf(pos, m)
			e.GameID, e.Game, e.Last, e.Phase = d.ID, d.Title, last, phases[i]
			d.Sides[m.Side].Slips = append(d.Sides[m.Side].Slips, e)
		}
		if last = nil; m.Move != position.NoMove {
			last = []string{pos.Rules().SquareName(m.Move.From()), pos.Rules().SquareName(m.Move.To())}
		}
		(&pgn.Node{Move: m.Move}).Play(pos)
	}
	for color := range position.Color(2) {
		d.Sides[color].count(g, report.Moves, color, phases)
	}
	return d, nil
}

// Check refuses a stored digest whose figures no review could have given.
func (d Digest) Check() error {
	for _, side := range d.Sides {
		for _, tallies := range []map[string]Tally{{"": side.Total}, side.Phases, side.TimeLeft, side.TimeSpent} {
			for _, t := range tallies {
				if !t.isOfOneGame() {
					return fmt.Errorf("the figures of the game %.80q are damaged", d.Title)
				}
			}
		}
	}
	return nil
}

func slipOf(pos position.Position, m review.Move) Slip {
	e := Slip{
		Variant: pos.Rules().Name, FEN: pos.FEN(), Move: m.Name + m.Mark.String(), Before: m.Before, After: m.After,
		Played: position.FormatSAN(pos, m.Move), Best: position.FormatSAN(pos, m.Best.PV[0]), Loss: m.Loss, Remark: m.Remark,
	}
	if len(m.Allowed) > 0 {
		e.Allowed = m.Allowed[0].Theme
	}
	if len(m.Missed) > 0 {
		e.Missed = m.Missed[0].Theme
	}
	return e
}

// count fills in the side's name and tallies. phases has one for each ply.
func (s *Side) count(g *pgn.Game, moves []review.Move, color position.Color, phases []string) {
	var all []review.Move
	byPhase, byLeft, bySpent := groups{}, groups{}, groups{}
	increment := incrementOf(g.Tag("TimeControl"))
	for i, m := range moves {
		if m.Side != color || m.Move == position.NoMove {
			continue
		}
		all = append(all, m)
		byPhase.add(phases[i], m)
		// A clock is read after the move, so the time at hand was the reading before.
		switch {
		case i >= 2 && moves[i-2].HasClock:
			left := moves[i-2].Clock
			byLeft.add(timeLeftBands().of(left), m)
			if spent := left + increment - m.Clock; m.HasClock && spent >= 0 {
				bySpent.add(timeSpentBands().of(spent), m)
			}
		case m.HasClock:
			byLeft.add(timeLeftBands().of(m.Clock), m)
		}
	}
	s.Name, s.Total = NameOf(g, color), tallyOf(all)
	s.Total.Games = 1
	s.Phases, s.TimeLeft, s.TimeSpent = byPhase.tallies(), byLeft.tallies(), bySpent.tallies()
	for share := range position.Win + 1 {
		if position.Scored(color, share, position.Agreement).Result() == g.Result {
			s.Total.Points, s.Total.Finished = share.Points(), 1
		}
	}
}

type groups map[string][]review.Move

func (g groups) add(name string, m review.Move) { g[name] = append(g[name], m) }

func (g groups) tallies() map[string]Tally {
	tallies := make(map[string]Tally, len(g))
	for name, moves := range g {
		tallies[name] = tallyOf(moves)
	}
	return tallies
}

func dateOf(g *pgn.Game) string {
	date := cmp.Or(knownTag(g, "UTCDate"), knownTag(g, "Date"))
	parts := []string{strings.TrimRight(date, "?."), knownTag(g, "UTCTime")}
	if parts[0] == "" {
		return ""
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}
