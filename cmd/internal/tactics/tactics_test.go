package tactics_test

import (
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"halftwist/cmd/internal/tactics"
	"halftwist/position"
	"halftwist/search"
	"halftwist/variants"
)

// setUp takes a chess FEN, or the pieces of a strip with White to move, as in "Ka10 kc50".
func setUp(t *testing.T, text string) position.Position {
	t.Helper()
	variant := "chess"
	if !strings.Contains(text, "/") {
		rows := slices.Repeat([]string{"1111"}, 80)
		for piece := range strings.FieldsSeq(text) {
			row, _ := strconv.Atoi(piece[2:])
			column, old := piece[1]-'a', rows[80-row]
			rows[80-row] = old[:column] + piece[:1] + old[column+1:]
		}
		variant, text = "mobius", strings.NewReplacer("1111", "4", "111", "3", "11", "2").Replace(strings.Join(rows, "/"))+" w - - 0 1"
	}
	pos, err := variants.SetUp(variant, text)
	if err != nil {
		t.Fatal(err)
	}
	return pos
}

// lineOf scores moves as a mate if they end in one.
func lineOf(pos position.Position, moves []position.Move) search.Line {
	line, end := search.Line{PV: moves}, pos.Clone()
	for _, m := range moves {
		position.Play(end, m)
	}
	if position.Judge(end).Reason == position.Checkmate {
		line.Score = search.MateIn((len(moves) + 1) / 2 * (len(moves)%2*2 - 1))
	}
	return line
}

func parse(t *testing.T, pos position.Position, text string) search.Line {
	t.Helper()
	var moves []position.Move
	board := pos.Clone()
	for san := range strings.FieldsSeq(text) {
		m, err := position.ParseSAN(board, san)
		if err != nil {
			t.Fatalf("%s in %s: %v", san, text, err)
		}
		moves = append(moves, m)
		position.Play(board, m)
	}
	return lineOf(pos, moves)
}

func TestMotifs(t *testing.T) {
	for _, c := range []struct{ name, board, line, want string }{
		{"hanging", "4k3/8/8/3n4/8/8/8/3RK3 w", "Rxd5 Ke7", "Rxd5 takes the hanging knight on d5"},
		{"trade", "4k3/8/4p3/3n4/8/2N5/8/4K3 w", "Nxd5 exd5 Kd2", ""},
		{"trade cut short", "4k3/8/4p3/3n4/8/2N5/8/4K3 w", "Nxd5", ""},
		{"fork", "r3k3/8/8/3N4/8/8/P7/4K3 w", "Nc7+ Kd7 Nxa8 Kc6", "Nc7+, a fork: the knight on c7 attacks the king on e8 and the rook on a8"},
		{"fork that wins nothing", "r3k3/8/3b4/3N4/8/8/P7/4K3 w", "Nc7+ Bxc7 Ke2", ""},
		{"pinned prey", "4k3/8/3p4/4n3/8/8/5P2/4RK2 w", "f4 Kd7 fxe5 dxe5 Rxe5", "f4, a pin: the rook on e1 pins the knight on e5 to the king on e8"},
		{"pinned guard", "6k1/6p1/5r2/8/8/5Q2/8/5KR1 w", "Qxf6 Kh7", "Qxf6, a pin: the rook on g1 pins the pawn on g7 to the king on g8"},
		{"skewer", "4k2r/8/8/8/8/8/8/R3K3 w", "Ra8+ Kd7 Rxh8 Kd6", "Ra8+, a skewer: the rook on a8 attacks the king on e8 and, behind it, the rook on h8"},
		{"discovery", "3q2k1/7p/8/8/8/3B4/8/3RK3 w", "Bxh7+ Kxh7 Rxd8 Kg6", "Bxh7+, a discovered attack: the rook on d1 now attacks the queen on d8"},
		{"double check", "4k3/7q/8/8/4N3/8/8/4RK2 w", "Nf6+ Kf7 Nxh7 Kg6 Nf8+", "Nf6+, a double check: the rook on e1 joins in against the king on e8"},
		{"trapped", "4k3/8/8/8/8/1P6/b1PK4/7R w", "Ra1 Kd7 Rxa2 Kc6", "Ra1, a trapped piece: the bishop on a2 has no safe move"},
		{"removed defender", "6k1/6p1/5n2/6Bb/8/8/8/5K1R w", "Bxf6 gxf6 Rxh5 Kg7", "Bxf6, a removed defender: the knight on f6 no longer guards the bishop on h5"},
		{"promotion", "7k/8/P7/8/8/8/8/K7 w", "a7 Kg7 a8=Q Kf6", "a7 Kg7 a8=Q, a promotion on a8"},
		{"back rank", "6k1/5ppp/8/8/8/8/8/R3K3 w", "Ra8#", "mate in 1 with Ra8#, a back-rank mate: the king on g8 is shut in by its own pieces"},
		{"mate on the edge", "6k1/8/6K1/8/8/8/8/R7 w", "Ra8#", "mate in 1 with Ra8#"},
		{"pin in a mate", "7k/6rp/8/8/8/8/1B6/K5Q1 w", "Qxg7#", "mate in 1 with Qxg7#"},
		{"pinned guard of a mate", "6rk/6pp/8/4N3/8/8/8/K6R w", "Ng6#", "mate in 1 with Ng6#, a pin: the rook on h1 pins the pawn on h7 to the king on h8"},

		{"strip fork", "Kb10 Qc30 kd25 ra23", "Qc25+ Kxc25", ""},
		{"strip fork across the seam", "Kb10 Qb30 Rb29 ka39 ra42 Pc28", "Qb40+ Ka38 Qxa42 Ka37", "a fork: the queen on b40 attacks the king on a39 and the rook on a42"},
		{"strip skewer through the seam", "Kc10 Rb30 ka38 qd45 Pa20", "Ra30+ Kb38 Rxd45 Kb37", "Ra30+, a skewer: the rook on a30 attacks the king on a38 and, behind it, the queen on d45"},
		{"strip pin", "Kb29 Rb30 ka38 qa35 Pa20", "Ra30 Qxa30+ Kxa30 Kb38", "Ra30, a pin: the rook on a30 pins the queen on a35 to the king on a38"},
		{"strip back rank", "Kb10 Rd50 ka42 pa41 pb41 pa43 pb43", "Rd42#", "a back-rank mate: the king on a42 is shut in"},
	} {
		t.Run(c.name, func(t *testing.T) {
			pos := setUp(t, c.board)
			if got := tactics.Describe(pos, parse(t, pos, c.line)); !strings.Contains(got, c.want) || c.want == "" && got != "" {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestReasons(t *testing.T) {
	for _, c := range []struct{ name, board, played, best, want string }{
		{"a trade is no missed capture", "4k3/8/4p3/3n4/8/2N5/8/4K3 w", "Nb1 Kd7", "Nxd5 exd5 Kd2", "Nxd5 was stronger"},
		{"nor a loss", "4k3/8/4p3/3n4/8/2N5/8/4K3 w", "Nxd5 exd5 Kd2", "Ne4 Kd7", "Ne4 was stronger"},
		{"a capture that can wait", "4k3/8/8/3n4/8/8/8/3RK3 w", "Ke2 Ke7 Rxd5 Ke6", "Rxd5 Ke7", "Rxd5 was stronger"},
		{"a missed capture", "4k3/8/8/3n4/8/8/8/3RK3 w", "Ke2 Nb6", "Rxd5 Ke7", "White could have taken Black's knight on d5 with Rxd5, a hanging piece"},
		{"a piece that was lost anyway", "r3k3/2N5/8/8/8/8/P7/4K3 b", "Kf7 Nxa8 Ke6", "Kd7 Nxa8 Kc6", "Kd7 was stronger"},
		{"stalemate", "k7/8/8/8/8/8/8/KQ6 w", "Qb6", "Kb2 Ka7", "that allows stalemate"},
		{"both mates", "r5k1/5ppp/8/8/8/8/5PPP/R5K1 w", "Kh1 Rxa1#", "Rxa8#", "that lets Black mate in 1 with Rxa1#, a back-rank mate: the king on h1 is shut in by its own pieces; " +
			"White had mate in 1 with Rxa8#, a back-rank mate: the king on g8 is shut in by its own pieces"},
	} {
		pos := setUp(t, c.board)
		best := parse(t, pos, c.best)
		best.Score = max(best.Score, 1)
		if got := tactics.Explain(pos, parse(t, pos, c.played), best, math.MaxInt).Words(tactics.Onlooker(pos.State().Turn)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

// randomLine prefers captures and checks, so that motifs turn up.
func randomLine(random *rand.Rand, pos position.Position, plies int) (moves []position.Move) {
	for pos = pos.Clone(); len(moves) < plies && pos.HasMoves(); {
		legal := position.LegalMoves(pos)
		sharp := slices.DeleteFunc(slices.Clone(legal), func(m position.Move) bool { return !m.IsNoisy() && !pos.GivesCheck(m) })
		if len(sharp) > 0 && random.IntN(3) > 0 {
			legal = sharp
		}
		moves = append(moves, legal[random.IntN(len(legal))])
		position.Play(pos, moves[len(moves)-1])
	}
	return moves
}

func TestPatternKnowsEverySentence(t *testing.T) {
	random, pattern := rand.New(rand.NewPCG(1, 2)), regexp.MustCompile("^"+tactics.Pattern()+"$")
	for _, name := range variants.Names() {
		v, _ := variants.Lookup(name)
		for range 150 {
			pos := v.RandomStart(random)
			for _, m := range randomLine(random, pos, random.IntN(80)) {
				position.Play(pos, m)
			}
			if !pos.HasMoves() {
				continue
			}
			played, best := lineOf(pos, randomLine(random, pos, 1+random.IntN(12))), lineOf(pos, randomLine(random, pos, 1+random.IntN(12)))
			if random.IntN(8) == 0 {
				best.Score = search.MateIn(1 + random.IntN(6)) // another engine's line need not reach its mate
			}
			if words := tactics.Explain(pos, played, best, math.MaxInt).Words(tactics.Onlooker(pos.State().Turn)); !pattern.MatchString(words) {
				t.Fatalf("%s: %q does not match", pos.FEN(), words)
			}
		}
	}
}
