package standings

import (
	"fmt"

	"halftwist/cmd/internal/match/internal/referee"
	"halftwist/cmd/internal/match/internal/settings"
	"halftwist/position"
)

// Commentary is what a match prints as its table fills.
type Commentary struct{ *Table }

// Started announces a game.
func (c Commentary) Started(fixture settings.Fixture) string {
	return fmt.Sprintf("Started game %d of %d (%s)\n", fixture.Number, c.match.Schedule.Total(), c.players(fixture))
}

// Finished follows a game that the table has counted.
func (c Commentary) Finished(fixture settings.Fixture, game *referee.Game) string {
	text := fmt.Sprintf("Finished game %d (%s): %s {%s}\n", fixture.Number, c.players(fixture), game.Result(), game.Reason)
	if c.match.CuteChessOutput && c.isDue(c.match.ScoreEvery) {
		text += c.scoreLine(fixture.Players)
	}
	if c.isDue(c.match.OutcomesEvery) && c.games < c.match.Schedule.Total() {
		text += c.outcomes()
	}
	return text
}

func (c Commentary) isDue(every int) bool { return every > 0 && c.games%every == 0 }

// Interim gives the standings of a match that goes on.
func (c Commentary) Interim() string {
	if c.match.CuteChessOutput {
		return c.cuteChessReport()
	}
	return c.Report()
}

// Final gives the standings of a match that is over, or was stopped.
func (c Commentary) Final(complete bool) string {
	text := c.Interim()
	if c.match.CuteChessOutput && len(c.tallies) == 2 && (!c.isDue(c.match.ScoreEvery) || c.match.Resume) {
		text = c.scoreLine([2]int{0, 1}) + text
	}
	if c.match.Outcomes {
		text += c.outcomes()
	}
	if complete {
		text += c.conclusion() + "\n"
	}
	return text
}

func (t *Table) players(fixture settings.Fixture) string {
	return t.tallies[fixture.Players[position.White]].name + " vs " + t.tallies[fixture.Players[position.Black]].name
}
