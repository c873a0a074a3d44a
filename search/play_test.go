package search_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"halftwist/position"
	"halftwist/search"
	"halftwist/variants"
)

// opponent is an engine at a board.
type opponent struct {
	t      *testing.T
	engine *search.Engine
	game   *position.Game
}

// seat sets up a position: "" for the start, a FEN, or pieces such as "Ka10 kc30"
// with White to move.
func seat(t *testing.T, variant, setup string, moves ...string) opponent {
	t.Helper()
	v, err := variants.Lookup(variant)
	if err != nil {
		t.Fatal(err)
	}
	if setup == "" {
		setup = v.Rules.StartFEN
	} else if !strings.Contains(setup, "/") {
		setup = fenOfPieces(v.Rules, setup)
	}
	pos, _, err := v.Parse(setup)
	if err != nil {
		t.Fatal(err)
	}
	o := opponent{t, search.New(v.Setup()), position.NewGame(pos)}
	if err := o.engine.SetHash(1); err != nil {
		t.Fatal(err)
	}
	for _, text := range moves {
		if _, err := o.game.PlayText(text); err != nil {
			t.Fatalf("%s: %v", text, err)
		}
	}
	return o
}

func fenOfPieces(rules *position.Rules, pieces string) string {
	rows := make([]string, rules.Rows)
	for i := range rows {
		rows[i] = strings.Repeat(".", rules.Columns)
	}
	for piece := range strings.FieldsSeq(pieces) {
		sq, _, _ := rules.CutSquare(piece[1:])
		column, row := rules.Locate(sq)
		text := &rows[rules.Rows-1-row]
		*text = (*text)[:column] + piece[:1] + (*text)[column+1:]
	}
	fen := strings.Join(rows, "/")
	for run := rules.Columns; run > 0; run-- {
		fen = strings.ReplaceAll(fen, strings.Repeat(".", run), fmt.Sprint(run))
	}
	return fen + " w - - 0 1"
}

func (o opponent) think(strength search.Strength) search.Result {
	o.engine.NewGame()
	return o.engine.Play(o.t.Context(), o.game.Position(), search.Limits{Nodes: 30_000}, strength, nil)
}

// choices counts the moves that a strength plays over so many seeds.
func (o opponent) choices(strength search.Strength, seeds uint64) map[string]int {
	counts := map[string]int{}
	for strength.Seed = range seeds {
		counts[o.game.Position().FormatMove(o.think(strength).Move)]++
	}
	return counts
}

type levelCase struct{ variant, setup, move string }

// poisonedPawns each offer White's queen a pawn that another pawn defends.
var poisonedPawns = []levelCase{
	{"chess", "rnb1kbnr/ppp2ppp/4p3/3p4/8/8/PPP1PPPP/RNBQKBNR w KQkq - 0 1", "d1d5"},
	{"mobius", "Kc2 Qb10 Pa5 Pd5 kb42 pb20 pa21 rd44", "b10b20"},
}

func TestEasyGrabsDefendedPiecesAndNormalDoesNot(t *testing.T) {
	for _, c := range poisonedPawns {
		o := seat(t, c.variant, c.setup)
		for level, want := range map[search.Level]int{search.Easy: 20, search.Normal: 0} {
			if got := o.choices(search.Strength{Level: level}, 20)[c.move]; got != want {
				t.Errorf("%s: %v plays %s in %d of 20 games, want %d", c.variant, level, c.move, got, want)
			}
		}
	}
}

func TestEveryStrengthSeesMateInOne(t *testing.T) {
	for _, c := range []levelCase{
		{variant: "chess", setup: "6k1/5ppp/8/8/8/1q6/P7/4R1K1 w - - 0 1"},
		{variant: "mobius", setup: "Kc10 Rc50 ka10 pb70"},
	} {
		for _, strength := range []search.Strength{{Level: search.Easy}, {Level: search.Normal}, {Level: search.Hard}, {Elo: search.MinElo}} {
			o := seat(t, c.variant, c.setup)
			if err := o.game.Play(o.think(strength).Move); err != nil || o.game.Outcome().Reason != position.Checkmate {
				t.Errorf("%s: %+v plays %v, error %v", c.variant, strength, o.game.SAN(), err)
			}
		}
	}
}

func TestNormalFindsBasicTactics(t *testing.T) {
	for name, c := range map[string]levelCase{
		"knight fork":          {"chess", "q3k3/5ppp/8/3N4/8/8/5PPP/6K1 w - - 0 1", "d5c7"},
		"skewer":               {"chess", "8/6pp/8/3k3q/8/8/5PP1/R5K1 w - - 0 1", "a1a5"},
		"two attackers on one": {"chess", "1q4k1/5pp1/5n1p/3n4/8/5B1P/5PP1/3Q2K1 w - - 0 1", "f3d5"},
		"queen across a seam":  {"mobius", "Kc2 Ra35 Pb5 Pc5 kc60 qd45 pb58", "a35d45"},
	} {
		if got := seat(t, c.variant, c.setup).choices(search.Strength{Level: search.Normal}, 20); got[c.move] < 18 {
			t.Errorf("%s: Normal plays %v, want %s", name, got, c.move)
		}
	}
}

func TestHardSearchesSeveralMovesDeep(t *testing.T) {
	for _, variant := range []string{"chess", "mobius"} {
		if depth := seat(t, variant, "").think(search.Strength{Level: search.Hard}).Lines[0].Depth; depth < 5 {
			t.Errorf("%s: Hard searches %d plies", variant, depth)
		}
	}
}

// Hard's own choice is made a repetition, by playing it and taking it back on
// the board.
func TestHardDoesNotRepeatInAWonGame(t *testing.T) {
	for _, c := range []levelCase{
		{variant: "chess", setup: "Ka1 Qc2 ke6"},
		{variant: "mobius", setup: "Kb10 Qc5 kb20"},
	} {
		for seed := range uint64(5) {
			o, hard := seat(t, c.variant, c.setup), search.Strength{Level: search.Hard, Seed: seed}
			first := o.think(hard).Move
			o.playThereAndBack(first)
			if again := o.think(hard).Move; again == first {
				t.Errorf("%s: Hard repeats after %v", c.variant, o.game.SAN())
			}
		}
	}
}

func (o opponent) playThereAndBack(m position.Move) {
	o.t.Helper()
	back := func(m position.Move) position.Move {
		return position.NewMove(m.To(), m.From(), m.Mover(), position.NoKind, position.Ordinary)
	}
	if err := o.game.Play(m); err != nil {
		o.t.Fatal(err)
	}
	for _, reply := range position.LegalMoves(o.game.Position()) {
		if trial := o.game.Clone(); trial.Play(reply) == nil && trial.Play(back(m)) == nil && trial.Play(back(reply)) == nil {
			*o.game = *trial
			return
		}
	}
	o.t.Fatal("no way back to the position")
}

func TestHardStillRepeatsToSaveAGame(t *testing.T) {
	o := seat(t, "chess", "6k1/6p1/8/7Q/8/1r6/qr4PP/7K w - - 0 1", "Qe8+", "Kh7", "Qh5+", "Kg8")
	if got := o.choices(search.Strength{Level: search.Hard}, 3); got["h5e8"] != 3 {
		t.Errorf("Hard plays %v, want the perpetual check", got)
	}
}

func TestMaxIsTheFullEngineAfterTheOpening(t *testing.T) {
	o := seat(t, "chess", "", strings.Fields("e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6")...)
	got := o.think(search.Strength{Level: search.Max, Seed: 7})
	o.engine.NewGame()
	want := o.engine.Search(t.Context(), o.game.Position(), search.Limits{Nodes: 30_000}, nil)
	if got.Nodes != want.Nodes || !slices.Equal(got.Lines[0].PV, want.Lines[0].PV) {
		t.Errorf("Max gives %+v, Search %+v", got, want)
	}
}

func TestLevelsVaryAndASeedRepeats(t *testing.T) {
	for _, variant := range []string{"chess", "mobius"} {
		for _, level := range search.Levels() {
			opening := func(seed uint64) string {
				o := seat(t, variant, "")
				for range 6 {
					result := o.engine.Play(t.Context(), o.game.Position(), search.Limits{Nodes: 3000}, search.Strength{Level: level, Seed: seed}, nil)
					if err := o.game.Play(result.Move); err != nil {
						t.Fatal(err)
					}
				}
				return strings.Join(o.game.SAN(), " ")
			}
			first := opening(0)
			if again := opening(0); again != first {
				t.Errorf("%s at %v: one seed gave %q and %q", variant, level, first, again)
			}
			if !slices.ContainsFunc([]uint64{1, 2, 3, 4, 5, 6}, func(seed uint64) bool { return opening(seed) != first }) {
				t.Errorf("%s at %v: every seed gives %q", variant, level, first)
			}
		}
	}
}

func TestBlundersGetRarerAsEloRises(t *testing.T) {
	// The knight can take a pawn that a pawn defends.
	o := seat(t, "chess", "rnbqkbnr/ppp2ppp/3p4/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 0 3")
	grabs := func(elo int) int { return o.choices(search.Strength{Elo: elo}, 60)["f3e5"] }
	if beginner, casual, club := grabs(500), grabs(900), grabs(2000); beginner <= casual || casual <= club || club > 0 {
		t.Errorf("of 60 players, %d at 500 take the pawn, %d at 900 and %d at 2000", beginner, casual, club)
	}
}

func TestPlayKeepsToItsLimitsAndReportsItsMove(t *testing.T) {
	o := seat(t, "chess", "", "e4", "d5")
	pos := o.game.Position()
	allowed := position.LegalMoves(pos)[5:8]
	for _, elo := range []int{-1, search.MinElo, 777, 1500, 2200, search.MaxElo, 9999} {
		for seed := range uint64(10) {
			var reports []search.Report
			result := o.engine.Play(t.Context(), pos, search.Limits{Moves: allowed, Depth: 2}, search.Strength{Elo: elo, Seed: seed},
				func(r search.Report) { reports = append(reports, r) })
			if !slices.Contains(allowed, result.Move) || len(reports) != 1 || len(reports[0].Lines) != 1 {
				t.Fatalf("Elo %d: %s, with reports %+v", elo, pos.FormatMove(result.Move), reports)
			}
			if line := reports[0].Lines[0]; line.PV[0] != result.Move || line.Depth > 2 {
				t.Fatalf("Elo %d: reported %+v for %s", elo, line, pos.FormatMove(result.Move))
			}
		}
	}
}

func TestPlayMovesEvenWhenStoppedAtOnce(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	o := seat(t, "mobius", "")
	for _, level := range search.Levels() {
		result := o.engine.Play(ctx, o.game.Position(), search.Limits{}, search.Strength{Level: level}, nil)
		if o.game.Position().Resolve(result.Move) == position.NoMove {
			t.Errorf("%v has no move", level)
		}
	}
}

func TestParseLevel(t *testing.T) {
	for _, level := range search.Levels() {
		if got, err := search.ParseLevel(" " + strings.ToUpper(level.String())); got != level || err != nil {
			t.Errorf("%v reads as %v, %v", level, got, err)
		}
	}
	if _, err := search.ParseLevel("expert"); err == nil || !strings.Contains(err.Error(), "Easy, Normal, Hard or Max") {
		t.Errorf("the error is %v", err)
	}
}

func ExampleEngine_Play() {
	chess, _ := variants.Lookup("chess")
	pos, _, _ := chess.Parse("4k3/8/4p3/3p4/8/8/8/3QK3 w - - 0 1")
	engine := search.New(chess.Setup())
	result := engine.Play(context.Background(), pos, search.Limits{}, search.Strength{Level: search.Easy, Seed: 1}, nil)
	fmt.Println(position.FormatSAN(pos, result.Move))
	// Output: Qxd5
}

func TestPlayLeavesTheEngineAtFullStrength(t *testing.T) {
	o := seat(t, "chess", "")
	before := *o.engine.Params()
	o.think(search.Strength{Level: search.Normal})
	if after := *o.engine.Params(); after != before {
		t.Errorf("the settings went from %+v to %+v", before, after)
	}
}

// The bubble tells when the search has done all that it can and is waiting, however
// slow the machine.
func TestPlayWaitsOutPondering(t *testing.T) {
	for _, setup := range []string{"", "Ka1 Rc2 ke6"} {
		for _, level := range []search.Level{search.Easy, search.Normal} {
			synctest.Test(t, func(t *testing.T) {
				o, hit := seat(t, "chess", setup), make(chan struct{})
				moved := make(chan position.Move, 1)
				go func() {
					moved <- o.engine.Play(t.Context(), o.game.Position(), search.Limits{PonderHit: hit}, search.Strength{Level: level}, nil).Move
				}()
				if synctest.Wait(); len(moved) > 0 {
					t.Errorf("%v moved before the ponder hit", level)
				}
				if close(hit); <-moved == position.NoMove {
					t.Errorf("%v has no move after it", level)
				}
			})
		}
	}
}
