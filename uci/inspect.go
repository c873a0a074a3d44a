package uci

import (
	"context"
	"fmt"
	"runtime"
	"strings"

	"halftwist/bench"
	"halftwist/bench/perft"
	"halftwist/position"
	"halftwist/variants"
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

// describeBuild obeys "compiler", which is Stockfish's name for it.
func (s *session) describeBuild(string) error {
	lines := []string{fmt.Sprintf("Compiled by: %s for %s/%s", runtime.Version(), runtime.GOOS, runtime.GOARCH)}
	for _, name := range advertisedVariants() {
		v, err := variants.Lookup(name)
		if err != nil {
			return err
		}
		lines = append(lines, fmt.Sprintf("Kernels for %s: %s", name, v.Kernels()))
	}
	s.out.send(lines...)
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

// bench obeys "bench", on an engine of its own.
func (s *session) bench(args string) error {
	s.endSearch()
	options := bench.Options{Setup: &s.setup}
	if err := options.ReadArguments(strings.Fields(args), s.variant, s.board.pos); err != nil {
		return fmt.Errorf("bench: %w", err)
	}
	total, err := bench.Run(context.Background(), s.variant, options)
	if err != nil {
		return fmt.Errorf("bench: %w", err)
	}
	s.out.send(total.String())
	return nil
}
