package rate

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"halftwist/cmd/internal/rating"
)

// maxAnchor is far beyond any rating scale.
const maxAnchor = 1e6

// Options say how ratings are set and shown.
type Options struct {
	// Anchors fix players' ratings, each written "NAME=ELO". A group of players
	// linked by games can have one.
	Anchors []string
	JSON    bool
}

// report is also the JSON output.
type report struct {
	Games     int       `json:"games"`
	Repeats   int       `json:"repeated_games"`
	Groups    int       `json:"groups"`
	Advantage *estimate `json:"white_advantage"`
	// Players are in order of group, then of rating.
	Players    []*player  `json:"players"`
	Crosstable []*meeting `json:"crosstable"`
}

type estimate struct {
	Elo   float64 `json:"elo"`
	Error float64 `json:"error"`
}

func newEstimate(e rating.Estimate) estimate {
	return estimate{rounded(e.Elo, 100), rounded(e.Error, 100)}
}

type player struct {
	Name string `json:"name"`
	estimate
	Games  int          `json:"games"`
	Points float64      `json:"points"`
	Group  int          `json:"group"`
	Bound  rating.Bound `json:"bound,omitempty"`
	Anchor bool         `json:"anchor,omitempty"`

	place int // in report.Players
}

// meeting sums two players' games, from the side of the one who is listed first.
type meeting struct {
	Player   string  `json:"player"`
	Opponent string  `json:"opponent"`
	Games    int     `json:"games"`
	Points   float64 `json:"points"`

	places [2]int
}

// Report fits the ratings and writes them, with a crosstable.
func (g *Games) Report(out io.Writer, options Options) error {
	if len(g.names) == 0 {
		return errors.New("there is no finished PGN game between two named players to rate")
	}
	anchors := map[int]float64{}
	for _, text := range options.Anchors {
		if err := g.addAnchor(anchors, text); err != nil {
			return fmt.Errorf("the anchor %.80q: %w", text, err)
		}
	}
	ratings, err := g.pool.Fit(len(g.names), anchors)
	if err != nil {
		return err
	}
	r := g.newReport(ratings, anchors)
	if !options.JSON {
		_, err := io.WriteString(out, r.text())
		return err
	}
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r)
}

func (g *Games) addAnchor(anchors map[int]float64, text string) error {
	split := strings.LastIndexByte(text, '=')
	elo, err := strconv.ParseFloat(strings.TrimSpace(text[split+1:]), 64)
	if split < 0 || err != nil || !(math.Abs(elo) <= maxAnchor) {
		return errors.New("write a name and a rating, as in Stockfish=3500")
	}
	name := plainName(text[:split])
	number, known := g.numbers[name]
	if !known {
		const shown = 10
		alike := slices.DeleteFunc(slices.Clone(g.names), func(other string) bool {
			return !strings.Contains(strings.ToLower(other), strings.ToLower(name))
		})
		if len(alike) == 0 {
			alike = g.names
		}
		return fmt.Errorf("no game has that player; the names include %q", alike[:min(len(alike), shown)])
	}
	if _, repeated := anchors[number]; repeated {
		return fmt.Errorf("%s has an anchor already", name)
	}
	anchors[number] = elo
	return nil
}

func (g *Games) newReport(ratings rating.Ratings, anchors map[int]float64) *report {
	r := &report{Groups: ratings.Groups, Repeats: g.pool.Repeats()}
	if ratings.Advantage != nil {
		r.Advantage = new(newEstimate(*ratings.Advantage))
	}
	players := make([]*player, len(g.names))
	for number, rated := range ratings.Players {
		_, isAnchor := anchors[number]
		players[number] = &player{Name: g.names[number], estimate: newEstimate(rated.Estimate), Group: rated.Group + 1, Bound: rated.Bound, Anchor: isAnchor}
	}
	r.Players = slices.SortedFunc(slices.Values(players), func(a, b *player) int {
		return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(b.Elo, a.Elo), cmp.Compare(a.Name, b.Name))
	})
	for place, p := range r.Players {
		p.place = place
	}
	meetings := map[[2]int]*meeting{}
	for _, pairing := range g.pool.Pairings() {
		first, second, points := players[pairing.White], players[pairing.Black], pairing.Points
		if first.place > second.place {
			first, second, points = second, first, float64(pairing.Games)-points
		}
		places := [2]int{first.place, second.place}
		if meetings[places] == nil {
			meetings[places] = &meeting{Player: first.Name, Opponent: second.Name, places: places}
		}
		meetings[places].Games += pairing.Games
		meetings[places].Points += points
		first.Games, first.Points = first.Games+pairing.Games, first.Points+points
		second.Games, second.Points = second.Games+pairing.Games, second.Points+float64(pairing.Games)-points
		r.Games += pairing.Games
	}
	r.Crosstable = slices.SortedFunc(maps.Values(meetings), func(a, b *meeting) int { return slices.Compare(a.places[:], b.places[:]) })
	return r
}
