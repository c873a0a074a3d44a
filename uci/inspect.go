package uci

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"halftwist/bench"
	"halftwist/bench/perft"
	"halftwist/position"
	"halftwist/search"
)

// display obeys "d".
func (s *session) display(string) error {
	pos := s.board.pos
	if pos == nil {
		return errNoPosition
	}
	s.out.send("", drawBoard(pos), "",
		"Fen: "+pos.FEN(),
		fmt.Sprintf("Key: %016X", pos.State().Key),
		"Checkers: "+strings.Join(checkers(pos), " "))
	return nil
}

// drawBoard draws the panels side by side, the lowest row at the bottom.
func drawBoard(pos position.Position) string {
	rules := pos.Rules()
	var text strings.Builder
	for line := rules.PanelRows - 1; line >= 0; line-- {
		for row := line; row < rules.Rows; row += rules.PanelRows {
			fmt.Fprintf(&text, "%4d ", row+1)
			for column := range rules.Columns {
				fmt.Fprintf(&text, " %c", pos.PieceAt(rules.SquareAt(column, row)).Letter())
			}
		}
		text.WriteByte('\n')
	}
	for range rules.Rows / rules.PanelRows {
		text.WriteString("     ")
		for column := range rules.Columns {
			fmt.Fprintf(&text, " %c", 'a'+column)
		}
	}
	return text.String()
}

func checkers(pos position.Position) (names []string) {
	rules, turn := pos.Rules(), pos.State().Turn
	for sq := range position.Square(rules.Squares()) {
		if pos.PieceAt(sq) == position.NewPiece(turn, position.King) {
			for _, checker := range pos.Attackers(sq, turn.Other()) {
				names = append(names, rules.SquareName(checker))
			}
		}
	}
	return names
}

// evaluate obeys "eval".
func (s *session) evaluate(string) error {
	s.idle()
	pos := s.board.pos
	switch {
	case pos == nil:
		return errNoPosition
	case pos.State().InCheck:
		s.out.send("Final evaluation: none (in check)")
		return nil
	}
	evaluator := s.setup.NewEvaluator()
	evaluator.Reset(pos)
	score := search.Score(evaluator.Evaluate(nil))
	if pos.State().Turn == position.Black {
		score = -score
	}
	s.out.send(fmt.Sprintf("Expected score   %.0f%% (white side)", 100*score.Expected()),
		fmt.Sprintf("Final evaluation %+.2f (white side)", float64(s.setup.Params.Centipawns(score))/100))
	return nil
}

// perft obeys "go perft". It gives no "bestmove", and every command but "stop"
// waits for it, as scripts written for Stockfish expect.
func (s *session) perft(depth int64) error {
	if s.board.pos == nil {
		return errNoPosition
	}
	if depth < 0 || depth > perft.MaxDepth {
		return fmt.Errorf("go: perft takes a depth from 0 to %d", perft.MaxDepth)
	}
	s.begin(&thought{blocking: true}, func(ctx context.Context) {
		result, err := perft.Count(ctx, s.board.pos, perft.Options{Depth: int(depth), Threads: s.settings.threads})
		if err != nil {
			s.out.note("perft stopped")
			return
		}
		result.WriteDivided(s.out)
	})
	return nil
}

// bench obeys "bench [HASH [THREADS [DEPTH]]]", on an engine of its own.
func (s *session) bench(args string) error {
	s.endSearch()
	options := bench.Options{Setup: &s.setup}
	places := []*int{&options.Hash, &options.Threads, &options.Depth}
	for i, word := range strings.Fields(args) {
		if i == len(places) && word == "default" || i == len(places)+1 && word == "depth" {
			continue // Stockfish's names for the only positions and limit that we offer
		}
		n, err := strconv.Atoi(word)
		if i >= len(places) || err != nil || n < 1 {
			return fmt.Errorf(`bench: invalid argument %.20q: write "bench [HASH [THREADS [DEPTH]]]"`, word)
		}
		*places[i] = n
	}
	total, err := bench.Run(context.Background(), s.variant, options)
	if err != nil {
		return fmt.Errorf("bench: %w", err)
	}
	s.out.send(total.String())
	return nil
}
