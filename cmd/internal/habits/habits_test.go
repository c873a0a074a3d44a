package habits

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"halftwist/cmd/internal/review"
	"halftwist/cmd/internal/tactics"
	"halftwist/position"
	"halftwist/position/pgn"
	"halftwist/search"
	"halftwist/variants"
)

// digest takes a game's own marks for its review's, and clocks in seconds for each ply.
func digest(t *testing.T, text string, clocks ...int) Digest {
	t.Helper()
	g, err := pgn.NewReader(strings.NewReader(text), "", variants.SetUp).Read()
	if err != nil {
		t.Fatal(err)
	}
	report, pos := review.Report{}, g.Start.Clone()
	for i, node := range g.Tree().MainLine() {
		m := review.Move{Ply: i + 1, Side: pos.State().Turn, Move: node.Move, Accuracy: 100}
		if len(node.Marks) > 0 {
			m.Mark, m.Name, m.Loss, m.Accuracy = node.Marks[0], position.FormatSAN(pos, node.Move), float64(node.Marks[0])/10, 20
			m.Best, m.Allowed = search.Line{PV: position.LegalMoves(pos)[:1]}, []tactics.Motif{{Theme: tactics.Fork}}
		}
		if i < len(clocks) {
			m.Clock, m.HasClock = time.Duration(clocks[i])*time.Second, true
		}
		report.Moves = append(report.Moves, m)
		node.Play(pos)
	}
	d, err := DigestOf(g, report)
	if err != nil {
		t.Fatal(err)
	}
	if err := d.Check(); err != nil {
		t.Fatal(err)
	}
	return d
}

func reportOf(t *testing.T, player string, digests ...Digest) Report {
	t.Helper()
	c := NewCollector(player)
	for _, d := range digests {
		c.Add(d)
	}
	r, err := c.Report()
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func summary(rows []Row) string {
	var parts []string
	for _, r := range rows {
		parts = append(parts, fmt.Sprintf("%s %d/%d/%d", r.Name, r.Games, r.Moves, r.errors()))
	}
	return strings.Join(parts, "; ")
}

func TestAReportCountsOnlyThePlayersMoves(t *testing.T) {
	r := reportOf(t, "judit polgar",
		digest(t, `[White "Polgár, Judit"] [Black "Bob"] [TimeControl "60+2"] 1. e4 c5 2. Ba6? bxa6?? 3. Qh5?! h6 4. Qxf7+?? 0-1`, 60, 60, 25, 59, 8, 58, 9),
		digest(t, `[White "Bob"] [Black "POLGAR,Judit"] [FEN "4k3/8/8/8/8/8/r7/1R2K3 w - - 0 50"] 50. Kd1 Ra1?? 51. -- Kd7 1/2-1/2`),
		digest(t, `[White "Bob"] [Black "Cy"] 1. f3?? *`))
	for _, c := range [][2]string{
		{summary([]Row{r.Total}), "all moves 2/6/3"},
		{summary(r.Colours), "White 1/4/2; Black 1/2/1"},
		{summary(r.Phases), "opening 1/4/2; endgame 1/2/1"},
		{summary(r.Openings), "Sicilian Defense, as White 1/4/2"},
		{summary(r.TimeLeft), "under 10 s 1/1/1; 10 to 30 s 1/1/0; 30 s to 2 min 1/2/1"},
		{summary(r.TimeSpent), "under 2 s 1/1/1; 10 to 60 s 1/2/1"},
		{fmt.Sprint(r.Motifs), "[{fork 3 0 2}]"},
		{fmt.Sprint(r.Player, r.Players), "Polgár, Judit[{Bob 3} {Polgár, Judit 2} {Cy 1}]"},
		{fmt.Sprintf("%.0f %v/%d", r.Total.Accuracy, r.Total.Points, r.Total.Finished), "37 0.5/2"},
		{fmt.Sprintln(r.Costliest[0].Played, r.Costliest[0].Last, r.Costliest[1].Played, r.Costliest[2].Played), "Qxf7+ [h7 h6] Ra1 Ba6\n"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
	var text strings.Builder
	if err := r.WriteText(&text); err != nil || len(r.Lessons) > 0 || !strings.Contains(text.String(), "Too few games") {
		t.Errorf("%v, lessons %q, text:\n%s", err, r.Lessons, &text)
	}
}

func TestTheStripScoresAStalemate(t *testing.T) {
	r := reportOf(t, "Black", digest(t, `[Variant "mobius"] 1. a5 d39 1/4-3/4`))
	if r.Total.Points != 0.75 || summary(r.Phases) != "opening 1/1/0" || len(r.Openings) != 1 || !strings.Contains(r.Openings[0].Name, "a5") {
		t.Errorf("got %+v", r)
	}
}

func TestAnAbsentPlayerGetsTheNames(t *testing.T) {
	c := NewCollector("ller")
	for _, text := range []string{`[White "Ann"] [Black "Bob"] 1. e4 *`, "[White \"Ann\"] [Black \"M\xfcller, K\x1b.\"] 1. e4 *"} {
		c.Add(digest(t, text))
	}
	const want = `"ller" is in no game; the players, with their games, are "M` + "\xfc" + `ller, K ." (1), "Ann" (2), "Bob" (1)`
	if _, err := c.Report(); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestNamesKeepTheirBytes(t *testing.T) {
	const tal, bot = "\xd2\xe0\xeb", "\xc1\xee\xf2"
	stored, err := json.Marshal(digest(t, `[White "`+tal+`"] [Black "`+bot+`"] 1. e4 *`))
	var d Digest
	if err != nil || json.Unmarshal(stored, &d) != nil {
		t.Fatalf("%s: %v", stored, err)
	}
	for _, player := range []string{tal, d.Sides[position.White].Name} {
		var text strings.Builder
		r := reportOf(t, player, d)
		if err := r.WriteText(&text); err != nil || len(r.Players) != 2 || !strings.HasPrefix(text.String(), tal+": 1 game") {
			t.Errorf("%v, players %v, text %q", err, r.Players, &text)
		}
	}
}

// season has a player err at some rate in each phase, and open at random.
func season(random *rand.Rand, games int, rates map[string]float64) (digests []Digest) {
	for i := range games {
		side := Side{Name: "Ann", Phases: map[string]Tally{}}
		for _, phase := range []string{opening, middlegame, endgame} {
			tally := Tally{Games: 1, Moves: 12}
			for range tally.Moves {
				if random.Float64() < rates[phase] {
					tally.Blunders++
					side.Slips = append(side.Slips, Slip{FEN: fmt.Sprint(random.Int()), Loss: random.Float64()})
				}
			}
			side.Phases[phase], side.Total = tally, side.Total.plus(tally)
		}
		side.Total.Games = 1
		var d Digest
		d.Sides[i%2], d.Opening.Family = side, fmt.Sprint("Opening ", random.IntN(8))
		digests = append(digests, d)
	}
	return digests
}

func TestLessonsComeFromHabitsAndNotFromChance(t *testing.T) {
	random, spurious := rand.New(rand.NewPCG(1, 2)), 0
	for range 100 {
		if len(reportOf(t, "Ann", season(random, 100, map[string]float64{opening: 0.08, middlegame: 0.08, endgame: 0.08})...).Lessons) > 0 {
			spurious++
		}
	}
	if spurious > 5 {
		t.Errorf("%d of 100 players without a habit were given a lesson", spurious)
	}
	weak := map[string]float64{opening: 0.05, middlegame: 0.05, endgame: 0.6}
	if lessons := reportOf(t, "Ann", season(random, 20, weak)...).Lessons; len(lessons) == 0 || !strings.HasPrefix(lessons[0], "In the endgame") {
		t.Errorf("a weak endgame gave %q", lessons)
	}
	if lessons := reportOf(t, "Ann", season(random, fewestGames-1, weak)...).Lessons; len(lessons) > 0 {
		t.Errorf("too few games gave %q", lessons)
	}
}

func TestAReportDoesNotGrowWithTheGames(t *testing.T) {
	size := func(games int) int {
		text, err := json.Marshal(reportOf(t, "Ann", season(rand.New(rand.NewPCG(3, 4)), games, map[string]float64{endgame: 0.3})...))
		if err != nil {
			t.Fatal(err)
		}
		return len(text)
	}
	if small, large := size(100), size(1000); large > small*11/10 {
		t.Errorf("%d bytes for 100 games, and %d for 1,000", small, large)
	}
}
