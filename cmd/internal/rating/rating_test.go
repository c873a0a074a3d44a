package rating

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"halftwist/position"
)

// rate fits games written as "AB420": A has White against B, and scores 4, 2 and 0 quarters.
func rate(t *testing.T, games string, anchors map[int]float64) Ratings {
	t.Helper()
	var pool Pool
	players := 0
	for pairing := range strings.FieldsSeq(games) {
		white, black := int(pairing[0]-'A'), int(pairing[1]-'A')
		players = max(players, white+1, black+1)
		for _, digit := range pairing[2:] {
			pool.Add(white, black, position.Share(digit-'0'), 0)
		}
	}
	ratings, err := pool.Fit(players, anchors)
	if err != nil {
		t.Fatal(err)
	}
	return ratings
}

func eloOf(share float64) float64 { return 400 * math.Log10(share/(1-share)) }

func near(got, want float64) bool { return math.Abs(got-want) < 0.5 }

func TestTwoPlayersGetTheClosedForm(t *testing.T) {
	// A scores 3/4 as White and 1/2 as Black, in quarters as well as in whole points.
	for _, games := range []string{
		"AB" + strings.Repeat("4440", 500) + " BA" + strings.Repeat("40", 1000),
		"AB" + strings.Repeat("3", 2000) + " BA" + strings.Repeat("31", 1000),
	} {
		r := rate(t, games, map[int]float64{1: 2000})
		if want := eloOf(0.75) / 2; !near(r.Players[0].Elo, 2000+want) || !near(r.Advantage.Elo, want) || r.Players[1].Estimate != (Estimate{2000, 0}) {
			t.Errorf("got %+v with %+v, want both gaps at %.1f", r.Players, r.Advantage, want)
		}
	}
	r := rate(t, "AB"+strings.Repeat("40", 500)+" BA"+strings.Repeat("40", 500), map[int]float64{1: 0})
	if want := z95 * eloPerUnit / math.Sqrt(2000*0.25); !near(r.Players[0].Error, want) {
		t.Errorf("the error of 2,000 coin tosses is %.1f, want %.1f", r.Players[0].Error, want)
	}
}

func TestOneColourLeavesTheAdvantageUnmeasured(t *testing.T) {
	r := rate(t, "AB4440", nil)
	if r.Advantage != nil || !near(r.Players[0].Elo, eloOf(0.75)/2) || !near(r.Players[1].Elo, -eloOf(0.75)/2) {
		t.Errorf("got %+v with %+v", r.Players, r.Advantage)
	}
}

func TestTheAdvantageIsFittedOnlyWhereTheGamesTellIt(t *testing.T) {
	// A scores 55%, mostly with White. Ordo, which by default fits no advantage, gives 35.
	for copies, fitted := range map[int]bool{1: false, 3: false, 30: true} {
		r := rate(t, strings.Repeat("AB4444444400 BA4444444000 ", copies), map[int]float64{1: 0})
		if (r.Advantage != nil) != fitted || fitted == near(r.Players[0].Elo, 35) {
			t.Errorf("%d games: got %+v with %+v", 20*copies, r.Players, r.Advantage)
		}
	}
}

func TestSweepsAndGroups(t *testing.T) {
	for games, want := range map[string][]Bound{
		"AB44 BA00":                   {AtLeast, AtMost},
		"AB4 BC4":                     {AtLeast, Loose, AtMost},
		"AB4 BC4 CA4":                 {"", "", ""},
		"AB42 BA42 CA44 BC00 DA00":    {"", "", AtLeast, AtMost},
		"AB2 BC2 DE22 DA44 EB4 AF444": {"", "", "", AtLeast, AtLeast, AtMost},
	} {
		for player, r := range rate(t, games, nil).Players {
			if r.Bound != want[player] || r.Bound == AtLeast && r.Elo <= 0 || r.Bound == AtMost && r.Elo >= 0 {
				t.Errorf("%s: player %d is %+v, want the bound %q", games, player, r, want[player])
			}
		}
	}
	r := rate(t, "AB42 BA42 CD420 DC420 DE2 ED2", map[int]float64{0: 1500})
	if r.Groups != 2 || r.Players[0].Group != 1 || !near(r.Players[1].Elo, 1500) || r.Players[4].Group != 0 || !near(r.Players[4].Elo, 0) {
		t.Errorf("two groups give %+v", r)
	}
	var pool Pool
	pool.Add(0, 1, position.Draw, 0)
	if _, err := pool.Fit(2, map[int]float64{0: 1, 1: 2}); !errors.Is(err, ErrTwoAnchors) {
		t.Errorf("two anchors give %v", err)
	}
}

func TestAnyFewGamesGiveFiniteFigures(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		var pool Pool
		players := 2 + random.IntN(6)
		for range random.IntN(12) {
			white, share := random.IntN(players), position.Share(4*random.IntN(2))
			for black, games := (white+1+random.IntN(players-1))%players, 1+random.IntN(2)*1000; games > 0; games-- {
				pool.Add(white, black, share, 0)
			}
		}
		r, _ := pool.Fit(players, nil)
		if slices.ContainsFunc(r.Players, func(p Rating) bool { return !(math.Abs(p.Elo) < 1e5 && p.Error < math.MaxFloat64) }) {
			t.Fatalf("%+v gives %+v", pool.pairings, r.Players)
		}
	}
}

// league simulates players, and counts the true ratings that fall inside their bars.
type league struct {
	players, games, seasons int
	// drawishness is how readily a player draws, from 0 to 1.
	drawishness func(player int) float64
	// reach is how far down the list a player's opponents may be.
	reach    int
	anchored bool
}

func (l league) coverage(t *testing.T) float64 {
	const advantage = 35
	random, inside, trials := rand.New(rand.NewPCG(7, uint64(l.players))), 0, 0
	for range l.seasons {
		truth, base := make([]float64, l.players), 0.0
		for i := range truth {
			truth[i] = 100 * random.NormFloat64()
			base += truth[i] / float64(l.players)
		}
		var pool Pool
		for game := range l.games {
			white := game % l.players
			black := (white + 1 + random.IntN(l.reach)) % l.players
			if random.IntN(2) == 0 {
				white, black = black, white
			}
			expected := logistic((truth[white] - truth[black] + advantage) / eloPerUnit)
			halfDraws := min(expected, 1-expected) * l.drawishness(white) * l.drawishness(black)
			share := position.Loss
			if roll := random.Float64(); roll < expected-halfDraws {
				share = position.Win
			} else if roll < expected+halfDraws {
				share = position.Draw
			}
			pool.Add(white, black, share, 0)
		}
		var anchors map[int]float64
		if l.anchored {
			anchors, base = map[int]float64{0: 0}, truth[0]
		}
		ratings, err := pool.Fit(l.players, anchors)
		if err != nil {
			t.Fatal(err)
		}
		for i, r := range ratings.Players[1:] {
			if trials++; math.Abs(r.Elo-(truth[i+1]-base)) <= r.Error {
				inside++
			}
		}
	}
	return float64(inside) / float64(trials)
}

func TestBarsHoldTheTruth95TimesIn100(t *testing.T) {
	always := func(drawishness float64) func(int) float64 { return func(int) float64 { return drawishness } }
	for name, l := range map[string]league{
		"no draws":       {players: 8, games: 800, seasons: 300, reach: 7, drawishness: always(0)},
		"mostly draws":   {players: 8, games: 800, seasons: 400, reach: 7, drawishness: always(0.95), anchored: true},
		"few games":      {players: 6, games: 90, seasons: 400, reach: 5, drawishness: always(0.7)},
		"a ladder":       {players: 12, games: 1200, seasons: 300, reach: 1, drawishness: func(player int) float64 { return float64(player / 6) }},
		"a large league": {players: 400, games: 10_000, seasons: 4, reach: 399, drawishness: always(0.7)},
	} {
		coverage := l.coverage(t)
		if t.Logf("%s: %.1f%%", name, 100*coverage); coverage < 0.93 || coverage > 0.97 {
			t.Errorf("%s is not near 95%%", name)
		}
	}
}
