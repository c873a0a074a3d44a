package referee

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"halftwist/position"
	"halftwist/uci/client"
)

// maxKeptLine keeps a game whose every move quotes a line within what a reader takes.
const maxKeptLine = 4096

// Warning is a slip by an engine that costs it nothing.
type Warning struct {
	Side position.Color
	// Kind is in fastchess's words, where it has any, since Fishtest looks for those.
	Kind, Text string
}

// warn keeps a side's first slip of each kind, with the position that shows it.
func (b *board) warn(side position.Color, kind, format string, args ...any) {
	if !slices.ContainsFunc(b.Warnings, func(earlier Warning) bool { return earlier.Side == side && earlier.Kind == kind }) {
		b.Warnings = append(b.Warnings, Warning{side, kind, fmt.Sprintf(format, args...) + ", in the position " + b.pos.FEN()})
	}
}

// keepLines returns an OnLine that keeps the last line to match each pattern.
func keepLines(patterns []*regexp.Regexp, kept []string) func(string) {
	return func(line string) {
		for i, pattern := range patterns {
			if pattern.MatchString(line) {
				kept[i] = strings.Clone(line[:min(len(line), maxKeptLine)])
			}
		}
	}
}

// checkLine plays a PV out on the board.
func (b *board) checkLine(side position.Color, info client.Info) {
	pos, line := b.pos.Clone(), strings.Join(info.PV, " ")
	for _, text := range info.PV {
		// Engines commonly go on in a dead position.
		if end := map[position.Reason]string{
			position.Checkmate: "checkmate", position.Stalemate: "stalemate",
			position.Repetition: "threefold repetition", position.NoProgress: "fifty-move rule",
		}[position.Judge(pos).Reason]; end != "" {
			b.warn(side, "PV continues after "+end, "its PV %+.200q goes on with %+.20q after the game's end", line, text)
			return
		}
		m, err := pos.ParseMove(text)
		if err != nil {
			b.warn(side, "Illegal PV move", "its PV %+.200q has the illegal move %+.20q", line, text)
			return
		}
		position.Play(pos, m)
	}
	if !b.CheckMates || info.Score.Unit != client.Mate || !info.Exact() || len(info.PV) == 0 {
		return
	}
	var kind string
	switch plies := max(2*info.Score.Value-1, -2*info.Score.Value); {
	case len(info.PV) < plies:
		kind = "Incomplete mating PV"
	case len(info.PV) > plies:
		kind = "Too long mating PV"
	case position.Judge(pos).Reason != position.Checkmate:
		kind = "Mating PV does not end with checkmate"
	default:
		return
	}
	b.warn(side, kind, "it claims %v with the PV %+.200q", info.Score, line)
}

// checkAnswer compares a legal move with the last line that came before it, and its
// score with the opponent's.
func (b *board) checkAnswer(side position.Color, turn *Turn, last client.Info) {
	if last.Exact() && len(last.PV) > 0 && last.PV[0] != turn.Answer.Move {
		b.warn(side, "Bestmove does not match beginning of last PV", "it plays %+.20q after a PV with %+.20q", turn.Answer.Move, last.PV[0])
	}
	if len(b.Turns) == 0 {
		return
	}
	own, other := turn.Info.Score, b.Turns[len(b.Turns)-1].Info.Score
	if own.Unit == client.Mate && other.Unit == client.Mate && own.Value != 0 && other.Value != 0 && own.Value > 0 == (other.Value > 0) {
		b.warn(side, "Sign mismatch in mate scores", "it claims %v after its opponent's %v", own, other)
	}
}
