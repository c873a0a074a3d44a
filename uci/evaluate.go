package uci

import (
	"fmt"
	"slices"
	"strings"

	"halftwist/eval"
	"halftwist/position"
	"halftwist/search"
	"halftwist/variants"
)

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
	a := appraiser{variant: s.variant, evaluator: s.setup.NewEvaluator(), params: &s.setup.Params, pos: pos}
	score := a.whiteScore(pos)
	s.out.send("", "Piece values: the evaluation, less that without the piece (white side)", drawGrid(pos, a.worth), "",
		fmt.Sprintf("Expected score   %.0f%% (white side)", 100*score.Expected()),
		fmt.Sprintf("Final evaluation %s (white side)", a.pawns(score)))
	return nil
}

// appraiser finds what the evaluation makes of each of a position's pieces.
type appraiser struct {
	variant   *variants.Variant
	evaluator eval.Evaluator
	params    *search.Params
	pos       position.Position
}

func (a appraiser) whiteScore(pos position.Position) search.Score {
	a.evaluator.Reset(pos)
	score := search.Score(a.evaluator.Evaluate(nil))
	if pos.State().Turn == position.Black {
		return -score
	}
	return score
}

func (a appraiser) pawns(score search.Score) string {
	// The difference of two estimates is one too, however large.
	centipawns := a.params.Centipawns(min(max(score, -eval.Limit), eval.Limit))
	return fmt.Sprintf("%+.2f", float64(centipawns)/100)
}

// worth is empty for a king, and for a piece that alone shields both kings.
func (a appraiser) worth(sq position.Square) string {
	// Without a piece that is pinned, only its own side can be the one to move.
	for _, turn := range []position.Color{a.pos.State().Turn, a.pos.State().Turn.Other()} {
		with, _, err := a.variant.Parse(a.fen(turn, func(position.Square) bool { return true }))
		if err != nil {
			continue
		}
		if without, _, err := a.variant.Parse(a.fen(turn, func(other position.Square) bool { return other != sq })); err == nil {
			return a.pawns(a.whiteScore(with) - a.whiteScore(without))
		}
	}
	return ""
}

// fen writes the position with only some of its pieces.
func (a appraiser) fen(turn position.Color, keep func(position.Square) bool) string {
	rules := a.pos.Rules()
	rows := make([]string, rules.Rows)
	for row := range rows {
		var letters []byte
		for column := range rules.Columns {
			sq := rules.SquareAt(column, rules.Rows-1-row)
			if piece := a.pos.PieceAt(sq); piece != position.NoPiece && keep(sq) {
				letters = append(letters, piece.Letter())
			} else if last := len(letters) - 1; last >= 0 && letters[last] <= '9' {
				letters[last]++
			} else {
				letters = append(letters, '1')
			}
		}
		rows[row] = string(letters)
	}
	fields := strings.Fields(a.pos.FEN())
	fields[0], fields[1] = strings.Join(rows, "/"), "wb"[turn:turn+1]
	return strings.Join(fields, " ")
}

// drawGrid draws each piece above its note. A board of several panels has a grid
// for each, without the rows that are empty.
func drawGrid(pos position.Position, note func(position.Square) string) string {
	rules := pos.Rules()
	border := "    " + strings.Repeat("+-------", rules.Columns) + "+"
	footer := "    "
	for column := range rules.Columns {
		footer += fmt.Sprintf("    %c   ", 'a'+column)
	}
	var lines []string
	for first := 0; first < rules.Rows; first += rules.PanelRows {
		var panel []string
		for row := first + rules.PanelRows - 1; row >= first; row-- {
			letters, notes, empty := fmt.Sprintf("%3d |", row+1), "    |", true
			for column := range rules.Columns {
				letter, text := byte(' '), ""
				if sq := rules.SquareAt(column, row); pos.PieceAt(sq) != position.NoPiece {
					letter, text, empty = pos.PieceAt(sq).Letter(), note(sq), false
				}
				letters, notes = letters+fmt.Sprintf("   %c   |", letter), notes+fmt.Sprintf("%-7s|", fmt.Sprintf("%6s", text))
			}
			if !empty || rules.PanelRows == rules.Rows {
				panel = append(panel, border, letters, notes)
			}
		}
		if panel != nil {
			lines = slices.Concat(panel, []string{border, strings.TrimRight(footer, " ")}, lines)
		}
	}
	return strings.Join(lines, "\n")
}
