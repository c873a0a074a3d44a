package search_test

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"halftwist/eval"
	"halftwist/position"
	"halftwist/search"
	"halftwist/variants/mobius"
	"halftwist/variants/standard"
)

// material counts pieces alone, so that these tests hold whatever the networks learn.
type material struct{ pos position.Position }

func (m *material) Reset(root position.Position) { m.pos = root }

func (m *material) Evaluate([]position.Change) int {
	rules, score := m.pos.Rules(), 0
	for sq := range position.Square(rules.Squares()) {
		if piece := m.pos.PieceAt(sq); piece.Color() == m.pos.State().Turn {
			score += 2 * rules.Values[piece.Kind()]
		} else {
			score -= 2 * rules.Values[piece.Kind()]
		}
	}
	return max(-eval.Limit, min(score, eval.Limit))
}

func newEngine(t testing.TB) *search.Engine {
	engine := search.New(search.Setup{NewEvaluator: func() eval.Evaluator { return new(material) }, Params: search.DefaultParams()})
	t.Cleanup(engine.Close)
	return engine
}

const kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"

func chess(t testing.TB, fen string, moves ...string) position.Position {
	t.Helper()
	pos, _, err := standard.Parse(fen, false)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range moves {
		position.Play(pos, move(t, pos, text))
	}
	return pos
}

// strip sets up a Möbius position, White to move, from pieces such as "Ka10 kc12".
func strip(t testing.TB, pieces string) position.Position {
	t.Helper()
	rows := make([][]byte, mobius.Rules().Rows)
	for i := range rows {
		rows[i] = []byte("....")
	}
	for piece := range strings.FieldsSeq(pieces) {
		row, _ := strconv.Atoi(piece[2:])
		rows[len(rows)-row][piece[1]-'a'] = piece[0]
	}
	var text []string
	for _, row := range rows {
		text = append(text, strings.NewReplacer("....", "4", "...", "3", "..", "2", ".", "1").Replace(string(row)))
	}
	pos, _, err := mobius.Parse(strings.Join(text, "/") + " w - - 0 1")
	if err != nil {
		t.Fatal(err)
	}
	return pos
}

func starts(t testing.TB) []position.Position {
	pos, _, err := mobius.Parse(mobius.Rules().StartFEN)
	if err != nil {
		t.Fatal(err)
	}
	return []position.Position{chess(t, standard.Rules(false).StartFEN), pos}
}

func move(t testing.TB, pos position.Position, text string) position.Move {
	t.Helper()
	m, err := pos.ParseMove(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return m
}

func playRandom(pos position.Position, rng *rand.Rand) {
	moves := position.LegalMoves(pos)
	position.Play(pos, moves[rng.IntN(len(moves))])
}

// checked searches, and holds every report to what strict hosts require.
func checked(t *testing.T, engine *search.Engine, pos position.Position, limits search.Limits) search.Result {
	t.Helper()
	var last search.Report
	result := engine.Search(t.Context(), pos, limits, func(r search.Report) {
		last = r
		firsts := map[position.Move]bool{}
		for _, line := range r.Lines {
			checkLine(t, pos.Clone(), line)
			if firsts[line.PV[0]] {
				t.Errorf("%s: two lines start with %s", pos.FEN(), pos.FormatMove(line.PV[0]))
			}
			firsts[line.PV[0]] = true
		}
	})
	if len(last.Lines) == 0 || last.Lines[0].PV[0] != result.Move || last.Nodes != result.Nodes {
		t.Fatalf("%s: the last report %+v does not match the result %+v", pos.FEN(), last, result)
	}
	return result
}

func checkLine(t *testing.T, pos position.Position, line search.Line) {
	t.Helper()
	fen := pos.FEN()
	for ply, m := range line.PV {
		if pos.Resolve(m) != m || (ply > 0 && position.Judge(pos).Over()) {
			t.Fatalf("%s: ply %d of the line is illegal or after the end", fen, ply)
		}
		position.Play(pos, m)
	}
	if moves, mates := line.Score.Mate(); mates && line.Bound == search.Exact {
		if len(line.PV) != max(2*moves-1, -2*moves) || position.Judge(pos).Reason != position.Checkmate {
			t.Errorf("%s: mate %d comes with %d plies that end at %s", fen, moves, len(line.PV), pos.FEN())
		}
	}
}
