package uci

import (
	"fmt"

	"halftwist/position"
	"halftwist/search"
	"halftwist/uci/internal/wdl"
)

// infoPrinter writes the reports of one search as "info" lines.
type infoPrinter struct {
	out *output
	pos position.Position
	// model is nil unless UCI_ShowWDL is on.
	model    *wdl.Model
	fullness float64
}

func (s *session) newInfoPrinter(pos position.Position) infoPrinter {
	p := infoPrinter{out: s.out, pos: pos}
	if s.settings.showWDL {
		p.model = new(wdl.For(s.variant.Name))
		p.fullness = float64(pos.State().Pieces) / float64(s.variant.Start().State().Pieces)
	}
	return p
}

// print sends a MultiPV set in one piece, since hosts show only whole sets.
func (p infoPrinter) print(report search.Report) {
	if len(report.Lines) == 0 {
		fmt.Fprintf(p.out, "info depth %d currmove %s currmovenumber %d\n",
			report.Depth, p.pos.FormatMove(report.CurrentMove), report.CurrentMoveNumber)
		return
	}
	var text []byte
	for i, line := range report.Lines {
		if len(line.PV) == 0 {
			text = append(p.appendScore(append(text, "info depth 0"...), line), '\n')
			continue
		}
		if line.DTZ != 0 {
			// Before its line, since some hosts look for the score in the last one.
			text = fmt.Appendf(text, "info string dtz %d for %s\n", line.DTZ, p.pos.FormatMove(line.PV[0]))
		}
		text = fmt.Appendf(text, "info depth %d seldepth %d multipv %d", line.Depth, line.SelDepth, i+1)
		text = p.appendScore(text, line)
		text = fmt.Appendf(text, " nodes %d nps %d hashfull %d tbhits %d time %d pv",
			report.Nodes, report.NodesPerSecond(), report.HashFull, report.TableHits, report.Elapsed.Milliseconds())
		for _, m := range line.PV {
			text = append(append(text, ' '), p.pos.FormatMove(m)...)
		}
		text = append(text, '\n')
	}
	fmt.Fprintf(p.out, "%s", text)
}

// printProof ends a "go mate" with what its lines do not show: that there is no
// such mate, or what is left unproved.
func (p infoPrinter) printProof(limits search.Limits, result search.Result) {
	mateOf := func(line search.Line) int {
		if moves, _ := line.Score.Mate(); moves <= limits.Mate {
			return moves
		}
		return 0
	}
	best, last, settled := mateOf(result.Lines[0]), mateOf(result.Lines[len(result.Lines)-1]), result.MatesSettled
	switch {
	case best <= 0 && settled >= limits.Mate && len(limits.Moves) > 0:
		p.out.note("no mate in %d with the moves searched", limits.Mate)
	case best <= 0 && settled >= limits.Mate:
		p.out.note("no mate in %d", limits.Mate)
	case best == 0:
		p.out.note("mate in %d is undecided; the proof reached %d moves", limits.Mate, settled)
	case best > settled+1:
		p.out.note("mate in %d may not be the shortest; the proof reached %d moves", best, settled)
	case best > 0 && last <= 0 && settled < limits.Mate:
		p.out.note("there may be other keys; the proof reached %d moves", settled)
	}
}

func (p infoPrinter) appendScore(text []byte, line search.Line) []byte {
	if moves, isMate := line.Score.Mate(); isMate {
		text = fmt.Appendf(text, " score mate %d", moves)
	} else {
		text = fmt.Appendf(text, " score cp %d", line.Centipawns)
	}
	switch line.Bound {
	case search.Lower:
		text = append(text, " lowerbound"...)
	case search.Upper:
		text = append(text, " upperbound"...)
	}
	if p.model != nil {
		win, draw, loss := p.chances(line)
		text = fmt.Appendf(text, " wdl %d %d %d", win, draw, loss)
	}
	return text
}

func (p infoPrinter) chances(line search.Line) (win, draw, loss int) {
	switch {
	case line.Score.Decisive() && line.Score > 0:
		return 1000, 0, 0
	case line.Score.Decisive():
		return 0, 0, 1000
	case len(line.PV) == 0: // stalemated, for a draw or less
		loss = int(1000 * (2*p.pos.Rules().StalemateShare.Points() - 1))
		return 0, 1000 - loss, loss
	}
	return p.model.PerMille(line.Centipawns, p.fullness)
}
