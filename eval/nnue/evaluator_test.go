package nnue

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"halftwist/eval"
	"halftwist/position"
	"halftwist/variants/standard"
)

func ExampleEmbedded() {
	board, _, _ := standard.Parse("4k3/pppp4/8/8/8/8/PPPP4/3QK3 w - - 0 1", false)
	evaluator := Embedded().NewEvaluator()
	evaluator.Reset(board)
	fmt.Println("White is winning:", evaluator.Evaluate(nil) > 2*eval.Scale)
	// Output: White is winning: true
}

func randomNetwork(t testing.TB, shape Shape) *Network {
	t.Helper()
	n, err := New(shape)
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range n.Inputs {
		n.Inputs[i] = int16(random.IntN(121) - 60)
	}
	for i := range n.Outputs {
		n.Outputs[i] = int16(random.IntN(255) - 127)
	}
	n.Biases = [Heads]int32{9000, -7000, 5000, 7: 12345}
	return n
}

// byDefinition scores a position as the package's comment describes.
func byDefinition(n *Network, p position.Position) int {
	head := (int(p.State().Men) - 1) / 4
	total := int64(n.Biases[head]) * InputUnit
	for i, side := range []position.Color{p.State().Turn, p.State().Turn.Other()} {
		king := 0
		for p.PieceAt(position.Square(king^56*int(side))) != position.NewPiece(side, position.King) {
			king++
		}
		zone, mirror := n.View(king)
		sum := make([]int64, n.Width)
		for sq := range 64 {
			if man := p.PieceAt(position.Square(sq ^ mirror ^ 56*int(side))); man != position.NoPiece {
				row := zone*ZoneRows + (int(man.Color()^side)*6+int(man.Kind())-1)*64 + sq
				for c := range sum {
					sum[c] += int64(n.Inputs[row*n.Width+c])
				}
			}
		}
		for c, value := range sum {
			active := min(max(value, 0), InputUnit)
			total += active * active * int64(n.Outputs[(2*head+i)*n.Width+c])
		}
	}
	return int(total * eval.Scale / (InputUnit * InputUnit * HeadUnit))
}

// wander makes and unmakes moves at random, as a search does, scoring now and then.
func wander(p position.Position, random *rand.Rand, score func([]position.Change)) {
	var line []position.Change
	var played []position.Move
	for range 600 {
		moves := position.LegalMoves(p)
		switch last := len(played) - 1; {
		case last >= 0 && (len(moves) == 0 || last > 40 || random.IntN(5) < 2):
			if played[last] == position.NoMove {
				p.UnmakeNull()
			} else {
				p.Unmake(played[last])
			}
			line, played = line[:last], played[:last]
		case !p.State().InCheck && random.IntN(10) == 0:
			line, played = append(line, position.Change{}), append(played, position.NoMove)
			p.MakeNull(&line[last+1])
		default:
			line, played = append(line, position.Change{}), append(played, moves[random.IntN(len(moves))])
			p.Make(played[last+1], &line[last+1])
		}
		if random.IntN(3) == 0 {
			score(line)
		}
	}
}

func TestLazyScoresMatchTheDefinition(t *testing.T) {
	n := randomNetwork(t, Shape{Width: 256, Zones: [32]uint8{0, 1, 2, 3, 4, 4, 2, 2, 31: 1}})
	for _, k := range append(vectorKernels(), plainKernels()) {
		e := n.newEvaluator(k)
		for seed, fen := range []string{
			"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
			"1r2k2r/8/8/8/8/8/8/R5KR w HAhb - 0 1",
			"n1n5/PPPk4/8/2pP4/8/8/4Kppp/5N1N w - c6 0 1",
		} {
			board, _, _ := standard.Parse(fen, true)
			e.Reset(board)
			wander(board, rand.New(rand.NewPCG(uint64(seed), 3)), func(line []position.Change) {
				if got, want := e.Evaluate(line), byDefinition(n, board); got != want {
					t.Fatalf("%s, %s: %d, want %d", k.name, board.FEN(), got, want)
				}
			})
		}
	}
}

func TestColourAndWingDoNotMatter(t *testing.T) {
	e := Embedded().NewEvaluator()
	scores := map[int]bool{}
	for _, fen := range []string{
		"6k1/1r3pp1/8/2n5/8/1B6/P4P2/2R3K1 w - -", "2r3k1/p4p2/1b6/8/2N5/8/1R3PP1/6K1 b - -", "1k6/1pp3r1/8/5n2/8/6B1/2P4P/1K3R2 w - -",
	} {
		board, _, _ := standard.Parse(fen, false)
		e.Reset(board)
		scores[e.Evaluate(nil)] = true
	}
	if len(scores) != 1 {
		t.Errorf("one position, turned about, scores %v", scores)
	}
}
