package api

import (
	"slices"
	"testing"

	"halftwist/cmd/internal/game"
)

func newGame(t *testing.T, variant, fen string, moves ...string) *game.Game {
	t.Helper()
	g, err := game.New(game.Setup{Variant: variant, FEN: fen})
	for i := 0; err == nil && i < len(moves); i++ {
		_, err = g.Play(moves[i])
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestEveryCastlingGestureCastles(t *testing.T) {
	for _, c := range []struct {
		variant, fen string
		want         []string
	}{
		{"chess", "4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1", []string{"e1a1", "e1c1", "e1g1", "e1h1"}},
		{"chess960", "4k3/8/8/8/8/8/8/RK5R w KQ - 0 1", []string{"b1a1", "b1g1", "b1h1"}},
		{"chess960", "4k3/8/8/8/8/8/8/2R1K1R1 w KQ - 0 1", []string{"e1c1", "e1g1"}},
	} {
		var castles []string
		for _, gesture := range Standing(newGame(t, c.variant, c.fen)).Legal {
			if newGame(t, c.variant, c.fen, gesture).History()[0].SAN[0] == 'O' {
				castles = append(castles, gesture)
			}
		}
		if slices.Sort(castles); !slices.Equal(castles, c.want) {
			t.Errorf("%s: castles by %v, want %v", c.fen, castles, c.want)
		}
	}
}

func TestLineLeavesOutWhatIsKept(t *testing.T) {
	g := newGame(t, "chess", "", "e4", "f5", "Qh5")
	whole := LineOf(g, 0).Plies
	if want := (Ply{FEN: g.FEN(), UCI: "d1h5", SAN: "Qh5+", From: "d1", To: "h5", Check: "e8"}); len(whole) != 4 || whole[3] != want {
		t.Fatalf("plies %+v, want the start and three moves up to %+v", whole, want)
	}
	for keep := -1; keep <= 6; keep++ {
		if line := LineOf(g, keep); line.Keep != min(max(keep, 0), 4) || !slices.Equal(line.Plies, whole[line.Keep:]) {
			t.Errorf("keep %d gave %+v", keep, line)
		}
	}
}
