package label

import (
	"regexp"
	"slices"
	"strings"

	"halftwist/position"
	"halftwist/position/pgn"
)

// Without a Termination tag, a win off the board needs a loser that saw itself
// resignScore behind, and a draw two players within drawScore of level. Runners
// are commonly set to 400 and 10.
const (
	resignScore = 200
	drawScore   = 50
)

var (
	forfeitComment = regexp.MustCompile(`(?i)on time|timeout|illegal move|disconnect|stall`)
	matedComment   = regexp.MustCompile(`^\s*-M\d`)
)

// earnedResult returns White's share, if play decided it. A forfeit says nothing
// about the positions.
func earnedResult(game *pgn.Game) (white position.Share, earned bool) {
	white, finished := map[string]position.Share{"1-0": position.Win, "1/2-1/2": position.Draw, "0-1": position.Loss}[game.Result]
	if termination := game.Tag("Termination"); !finished || termination != "" {
		return white, finished && slices.Contains([]string{"normal", "adjudication"}, strings.ToLower(termination))
	}
	// OpenBench removes the tag and the runner's last words, so the board and the
	// scores must bear the result out.
	final := game.Final()
	if outcome := position.Judge(final); outcome.Over() {
		return white, outcome.White == white
	}
	if len(game.Moves) < 2 || forfeitComment.MatchString(game.Moves[len(game.Moves)-1].Comment) {
		return white, false
	}
	var last [2]pgn.Move
	toMove := final.State().Turn
	last[toMove], last[toMove.Other()] = game.Moves[len(game.Moves)-2], game.Moves[len(game.Moves)-1]
	switch white {
	case position.Win:
		return white, isLost(last[position.Black])
	case position.Loss:
		return white, isLost(last[position.White])
	}
	return white, isLevel(last[position.White]) && isLevel(last[position.Black])
}

func isLost(m pgn.Move) bool {
	centipawns, scored := m.Centipawns()
	return scored && centipawns <= -resignScore || matedComment.MatchString(m.Comment)
}

func isLevel(m pgn.Move) bool {
	centipawns, scored := m.Centipawns()
	return scored && max(centipawns, -centipawns) <= drawScore
}
