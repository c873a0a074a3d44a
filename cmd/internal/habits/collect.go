package habits

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"halftwist/cmd/internal/tactics"
	"halftwist/position"
)

const (
	mostCostliest = 10
	mostRecent    = 100
)

// Report is a player's habits. Its JSON is a stored format.
type Report struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	// Player is as the games spell it, or empty for everyone.
	Player string `json:"player"`
	Total  Row    `json:"total"`
	// Costliest are the worst moves, the worst first.
	Costliest []Slip `json:"costliest"`
	// Lessons are the differences that are too large for chance.
	Lessons   []string `json:"lessons"`
	Colours   []Row    `json:"colours"`
	Boards    []Row    `json:"boards"`
	Phases    []Row    `json:"phases"`
	Motifs    []Motif  `json:"motifs"`
	Openings  []Row    `json:"openings"`
	TimeLeft  []Row    `json:"timeLeft"`
	TimeSpent []Row    `json:"timeSpent"`
	// Recent are the latest games, the oldest first.
	Recent []Recent `json:"recent"`
	// Players are all who are in the games.
	Players []Name `json:"players"`
}

// Row is the tally of one kind of move.
type Row struct {
	Name string `json:"name"`
	Tally
	// ErrorRate is the mistakes and blunders in 100 moves.
	ErrorRate float64 `json:"errorRate"`
	// Few is whether there are too few games or moves to judge by.
	Few bool `json:"few"`
}

// Motif counts the errors that let the opponent use a motif, and those that passed one up.
type Motif struct {
	Theme   tactics.Theme `json:"theme"`
	Allowed int           `json:"allowed"`
	Missed  int           `json:"missed"`
	Games   int           `json:"games"`
}

// Recent is the player's accuracy in one game.
type Recent struct {
	Game     string  `json:"game"`
	Accuracy float64 `json:"accuracy"`

	date string
}

type table map[string]Tally

func (t table) add(name string, tally Tally) { t[name] = t[name].plus(tally) }

func (t table) addAll(tallies map[string]Tally) {
	for name, tally := range tallies {
		t.add(name, tally)
	}
}

// rows lists the named tallies that have moves.
func (t table) rows(names ...string) []Row {
	rows := []Row{}
	for _, name := range names {
		if t[name].Moves > 0 {
			rows = append(rows, rowOf(name, t[name]))
		}
	}
	return rows
}

// commonest lists all tallies, those of most games first.
func (t table) commonest() []Row {
	return t.rows(slices.SortedFunc(maps.Keys(t), func(a, b string) int { return cmp.Or(t[b].Games-t[a].Games, strings.Compare(a, b)) })...)
}

func rowOf(name string, t Tally) Row {
	return Row{name, t, t.errorRate(), t.Games < fewestGames || t.Moves < fewestMoves}
}

// Collector adds up one player's games.
type Collector struct {
	player, spelling string
	roster           Roster
	total            Tally
	costliest        []Slip
	recent           []Recent
	motifs           map[tactics.Theme]Motif

	colours, boards, phases, openings, timeLeft, timeSpent table
}

// NewCollector returns a collector for the named player, or for everyone if the
// name is empty. Then a game counts once for each side.
func NewCollector(player string) *Collector {
	return &Collector{
		player: player, motifs: map[tactics.Theme]Motif{}, costliest: []Slip{}, recent: []Recent{},
		colours: table{}, boards: table{}, phases: table{}, openings: table{}, timeLeft: table{}, timeSpent: table{},
	}
}

// Slips returns the mistakes and blunders of a player, or of everyone.
func (d Digest) Slips(player string) (slips []Slip) {
	for _, side := range d.Sides {
		if Is(player, side.Name) {
			slips = append(slips, side.Slips...)
		}
	}
	return slips
}

// Add counts a game, which need not be the player's.
func (c *Collector) Add(d Digest) {
	c.roster.Add(d.Sides[position.White].Name, d.Sides[position.Black].Name)
	for color, side := range d.Sides {
		if !Is(c.player, side.Name) {
			continue
		}
		if c.spelling = cmp.Or(c.spelling, side.Name); side.Total.Moves <= 0 {
			continue
		}
		colour := position.Color(color).String()
		c.total = c.total.plus(side.Total)
		c.colours.add(colour, side.Total)
		c.boards.add(d.Variant, side.Total)
		c.phases.addAll(side.Phases)
		c.timeLeft.addAll(side.TimeLeft)
		c.timeSpent.addAll(side.TimeSpent)
		if d.Opening.Family != "" {
			c.openings.add(d.Opening.Family+", as "+colour, side.Total)
		}
		c.addSlips(side.Slips)
		c.recent = append(c.recent, Recent{d.Title, side.Total.Accuracy, d.Date})
		slices.SortStableFunc(c.recent, func(a, b Recent) int { return strings.Compare(a.date, b.date) })
		c.recent = slices.Delete(c.recent, 0, max(len(c.recent)-mostRecent, 0))
	}
}

// addSlips takes one side's slips in one game.
func (c *Collector) addSlips(slips []Slip) {
	seen := map[tactics.Theme]bool{}
	note := func(theme tactics.Theme, allowed, missed int) {
		if theme == "" {
			return
		}
		m := c.motifs[theme]
		if m.Theme, m.Allowed, m.Missed = theme, m.Allowed+allowed, m.Missed+missed; !seen[theme] {
			m.Games++
		}
		c.motifs[theme], seen[theme] = m, true
	}
	for _, e := range slips {
		note(e.Allowed, 1, 0)
		note(e.Missed, 0, 1)
		if !slices.ContainsFunc(c.costliest, func(old Slip) bool { return old.FEN == e.FEN && old.Played == e.Played }) {
			c.costliest = append(c.costliest, e)
		}
	}
	slices.SortStableFunc(c.costliest, func(a, b Slip) int { return cmp.Compare(b.Loss, a.Loss) })
	c.costliest = c.costliest[:min(len(c.costliest), mostCostliest)]
}

// Report sums up the games so far. For a player who is in none, its error lists
// the names that are.
func (c *Collector) Report() (Report, error) {
	if c.spelling == "" {
		return Report{}, c.roster.absent(c.player)
	}
	r := Report{
		Format: "halftwist-habits", Version: 1, Total: rowOf("all moves", c.total), Players: c.roster.Names(),
		Costliest: slices.Clone(c.costliest), Recent: slices.Clone(c.recent),
		Colours: c.colours.rows(position.White.String(), position.Black.String()), Boards: c.boards.commonest(),
		Phases: c.phases.rows(opening, middlegame, endgame), Openings: c.openings.commonest(),
		TimeLeft: c.timeLeft.rows(timeLeftBands().names()...), TimeSpent: c.timeSpent.rows(timeSpentBands().names()...),
		Motifs: slices.AppendSeq([]Motif{}, maps.Values(c.motifs)),
	}
	if c.player != "" {
		r.Player = c.spelling
	}
	slices.SortFunc(r.Motifs, func(a, b Motif) int {
		return cmp.Or(b.Allowed+b.Missed-a.Allowed-a.Missed, cmp.Compare(a.Theme, b.Theme))
	})
	r.Lessons = r.lessons()
	return r, nil
}
