package variants_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"halftwist/eval"
	"halftwist/position"
	"halftwist/search"
	"halftwist/variants"
	"halftwist/variants/internal/syzygy"
	"halftwist/variants/standard"
)

func setUpChess(t testing.TB, fen string) position.Position {
	t.Helper()
	pos, err := variants.SetUp("chess", fen)
	if err != nil {
		t.Fatal(err)
	}
	return pos
}

func chessEngine(t testing.TB) *search.Engine {
	t.Helper()
	engine, err := variants.NewEngine("chess")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(engine.Close)
	return engine
}

func publishedTables(t testing.TB) *syzygy.Tables {
	t.Helper()
	tables := syzygy.Open(filepath.Join(os.Getenv("HALFTWIST_TESTDATA"), "syzygy"), nil)
	if tables.MaxPieces() < 4 {
		t.Skip("HALFTWIST_TESTDATA does not name a folder with Syzygy tables")
	}
	t.Cleanup(func() { _ = tables.Close() })
	return tables
}

// scatter returns a legal position with the given pieces, and either side to move.
func scatter(random *rand.Rand, pieces string) position.Position {
	for {
		squares := []byte(pieces + strings.Repeat("1", 64-len(pieces)))
		random.Shuffle(len(squares), func(i, j int) { squares[i], squares[j] = squares[j], squares[i] })
		if pos, err := fromSquares(squares, random); err == nil {
			return pos
		}
	}
}

// fromSquares sets up pieces given from a8 to h1, with either side to move.
func fromSquares(squares []byte, random *rand.Rand) (position.Position, error) {
	var ranks []string
	for rank := range slices.Chunk(squares, 8) {
		ranks = append(ranks, runs.Replace(string(rank)))
	}
	return variants.SetUp("chess", strings.Join(ranks, "/")+[]string{" w", " b"}[random.IntN(2)])
}

var runs = strings.NewReplacer("11111111", "8", "1111111", "7", "111111", "6", "11111", "5", "1111", "4", "111", "3", "11", "2")

func TestDeadDrawsScoreAsDraws(t *testing.T) {
	for name, fen := range map[string]string{
		"two knights":              "8/8/8/3k4/8/8/1NN5/K7 w",
		"the wrong bishop":         "k7/8/8/P7/1K6/8/8/2B5 w",
		"the wrong bishop, Black":  "8/8/4k3/2b4p/7p/8/8/5K2 w",
		"a king on its way":        "8/5k2/7P/8/8/8/5KB1/8 w",
		"two wrong bishops":        "k7/8/8/P1K5/8/4B3/3B4/8 w",
		"the same, from home":      "8/3k4/8/8/8/4B3/P2B4/K7 w",
		"two pawns, wrong bishop":  "8/3k4/8/8/P7/4B3/P7/K7 w",
		"a spare pawn to give":     "8/3k2p1/8/8/P7/4B3/8/K7 w",
		"rook pawns":               "7k/8/5K2/7P/7P/8/8/8 w",
		"the opposition":           "8/8/4k3/8/4K3/4P3/8/8 w",
		"knights against a bishop": "8/8/2b5/3k4/8/8/1NN5/K7 w",
	} {
		if line := chessEngine(t).Search(t.Context(), setUpChess(t, fen), search.Limits{Depth: 10}, nil).Lines[0]; max(line.Centipawns, -line.Centipawns) > 5 {
			t.Errorf("%s: %d centipawns", name, line.Centipawns)
		}
	}
}

// optimist says that White is always well ahead.
type optimist struct{ state *position.State }

const optimism = 1600

func (o *optimist) Reset(root position.Position) { o.state = root.State() }

func (o *optimist) Evaluate([]position.Change) int { return optimism * (1 - 2*int(o.state.Turn)) }

func whiteScore(pos position.Position) int {
	evaluator := standard.WithEndings(new(optimist))
	evaluator.Reset(pos)
	return evaluator.Evaluate(nil) * (1 - 2*int(pos.State().Turn))
}

func TestOnlyDrawishEndingsAreTempered(t *testing.T) {
	for fen, tempered := range map[string]bool{
		"k7/8/8/P7/1K6/8/8/1B6 w":    false, // the right bishop
		"8/8/6k1/P7/1K6/8/8/2B5 w":   false, // far from the corner
		"k7/1p6/8/P7/1K6/8/8/2B5 w":  false, // a pawn that may have to advance
		"k7/8/8/P7/1K6/8/8/2N5 w":    false,
		"8/7p/8/3k4/8/8/1NN5/K7 w":   false,
		"8/8/2n5/3k4/8/8/1BB5/K7 w":  false,
		"8/8/2r5/3k4/8/8/1Q6/K7 w":   false,
		"8/8/2r5/3k4/8/8/1RR5/K7 w":  false,
		"6KQ/8/8/8/8/8/3pk3/8 w":     false,
		"6KQ/8/8/8/8/8/2pk4/8 w":     true,
		"8/8/2b5/3k4/8/8/1R6/K7 w":   true,
		"8/8/2r5/3k4/8/8/1RN5/K7 w":  true,
		"8/8/2b5/3k4/8/8/1NB5/K7 b":  true,
		"8/5p2/2r5/3k4/8/8/1B6/K7 w": true,
	} {
		if score := whiteScore(setUpChess(t, fen)); tempered && score > optimism/10 || !tempered && score != optimism {
			t.Errorf("%s: %d", fen, score)
		}
	}
}

func TestSolvedEndingsAgreeWithTheTables(t *testing.T) {
	tables, random := publishedTables(t), rand.New(rand.NewPCG(1, 2))
	for i := range 20_000 {
		pos := scatter(random, []string{"KPk", "Kpk", "KBNk", "Kbnk"}[i%4])
		if verdict, ok := tables.Probe(pos); !ok || (verdict.Share == position.Draw) != (whiteScore(pos) == 0) {
			t.Fatalf("%s: %d, but the tables say %+v", pos.FEN(), whiteScore(pos), verdict)
		}
	}
}

// rookPawns returns a position with White's pawns on the a-file and its bishops on dark
// squares, or an image of one.
func rookPawns(random *rand.Rand, pawns, bishops int) position.Position {
	for {
		squares := []byte(strings.Repeat("1", 64))
		for range pawns {
			squares[8+8*random.IntN(6)] = 'P'
		}
		for _, piece := range []byte("Kk" + strings.Repeat("B", bishops)) {
			sq := random.IntN(64)
			for squares[sq] != '1' || piece == 'B' && (sq+sq/8)%2 == 0 {
				sq = random.IntN(64)
			}
			squares[sq] = piece
		}
		mirrored, black := random.IntN(2) == 0, random.IntN(2) == 0
		if black {
			slices.Reverse(squares)
			squares = []byte(strings.NewReplacer("K", "k", "k", "K", "P", "p", "B", "b").Replace(string(squares)))
		}
		for rank := range slices.Chunk(squares, 8) {
			if mirrored {
				slices.Reverse(rank)
			}
		}
		if pos, err := fromSquares(squares, random); err == nil && pos.HasMoves() {
			return pos
		}
	}
}

func TestRookPawnsAgreeWithTheTables(t *testing.T) {
	tables, random := publishedTables(t), rand.New(rand.NewPCG(1, 2))
	for i := range 20_000 {
		pos := rookPawns(random, 1+i%2, 1-i%2)
		if verdict, ok := tables.Probe(pos); !ok || (verdict.Share == position.Draw) != (whiteScore(pos) == 0) {
			t.Fatalf("%s: %d, but the tables say %+v", pos.FEN(), whiteScore(pos), verdict)
		}
	}
}

func TestKnownDrawsSurviveASearch(t *testing.T) {
	tables, random, engine := publishedTables(t), rand.New(rand.NewPCG(3, 4)), chessEngine(t)
	for name, draw := range map[string]func() position.Position{
		"the wrong bishop":      func() position.Position { return rookPawns(random, 1, 1) },
		"rook pawns":            func() position.Position { return rookPawns(random, 2, 0) },
		"a lone pawn":           func() position.Position { return scatter(random, "KPk") },
		"two knights":           func() position.Position { return scatter(random, "KNNk") },
		"like bishops":          func() position.Position { return scatter(random, "KBBk") },
		"rook against bishop":   func() position.Position { return scatter(random, "KRkb") },
		"rook against knight":   func() position.Position { return scatter(random, "KRkn") },
		"bishop against knight": func() position.Position { return scatter(random, "KBkn") },
	} {
		for tried := 0; tried < 100; {
			pos := draw()
			if verdict, _ := tables.Probe(pos); verdict.Share != position.Draw || !pos.HasMoves() {
				continue
			}
			tried++
			if line := engine.Search(t.Context(), pos, search.Limits{Nodes: 3000}, nil).Lines[0]; max(line.Centipawns, -line.Centipawns) > 40 {
				t.Errorf("%s: %d centipawns in %s", name, line.Centipawns, pos.FEN())
			}
		}
	}
}

// givesMate plays a won ending for White, and reports whether it ends in mate.
func givesMate(t testing.TB, pos position.Position, nodes uint64, defend func(position.Position) position.Move) bool {
	engine := chessEngine(t)
	for !position.Judge(pos).Over() {
		if pos.State().Turn == position.White {
			position.Play(pos, engine.Search(t.Context(), pos, search.Limits{Nodes: nodes}, nil).Move)
		} else {
			position.Play(pos, defend(pos))
		}
	}
	return position.Judge(pos).Reason == position.Checkmate
}

func TestBasicMatesGetGiven(t *testing.T) {
	defender := chessEngine(t)
	defend := func(pos position.Position) position.Move {
		return defender.Search(t.Context(), pos, search.Limits{Nodes: 3000}, nil).Move
	}
	for fen, nodes := range map[string]uint64{
		"8/8/8/4k3/8/8/8/3QK3 w":   3000,
		"8/8/8/4k3/8/8/8/3RK3 w":   3000,
		"8/8/8/4k3/8/8/8/2B1KB2 w": 5000,
		"8/8/8/4k3/8/8/8/2BNK3 w":  3000,
		"4k3/8/8/8/8/8/4P3/4K3 w":  3000,
	} {
		if pos := setUpChess(t, fen); !givesMate(t, pos, nodes, defend) {
			t.Errorf("from %s the game ends at %s", fen, pos.FEN())
		}
	}
}

// BenchmarkBishopAndKnight plays random won positions against the tables' longest
// defence, at 50,000 nodes a move.
func BenchmarkBishopAndKnight(b *testing.B) {
	tables, random := publishedTables(b), rand.New(rand.NewPCG(1, 2))
	defend := func(pos position.Position) position.Move {
		// With the clock about to run out, the tables rank by distance alone.
		late := pos.Clone()
		late.State().HalfmoveClock, late.State().Reversible = 97, 0
		var moves []eval.RankedMove
		for _, m := range position.LegalMoves(late) {
			moves = append(moves, eval.RankedMove{Move: m})
		}
		tables.RankMoves(late, moves)
		return slices.MaxFunc(moves, func(a, b eval.RankedMove) int { return a.Rank - b.Rank }).Move
	}
	var games, mates, moves float64
	for b.Loop() {
		pos := scatter(random, "KBNk")
		for verdict, _ := tables.Probe(pos); verdict.Share != position.Win; verdict, _ = tables.Probe(pos) {
			pos = scatter(random, "KBNk")
		}
		if games++; givesMate(b, pos, 50_000, defend) {
			mates++
		}
		moves += float64(pos.State().Ply) / 2
	}
	b.ReportMetric(mates/games, "mated/game")
	b.ReportMetric(moves/games, "moves/game")
}
