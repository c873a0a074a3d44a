package standings

import (
	"fmt"

	"halftwist/bench/match/internal/referee"
	"halftwist/bench/match/internal/settings"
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
	return fmt.Sprintf("Finished game %d (%s): %s {%s}\n", fixture.Number, c.players(fixture), game.Result(), game.Reason)
}

// Interim gives the standings of a match that goes on.
func (c Commentary) Interim() string { return c.Report() }

// Final gives the standings of a match that is over, or was stopped.
func (c Commentary) Final(complete bool) string {
	text := c.Interim()
	if complete {
		text += c.Conclusion() + "\n"
	}
	return text
}

func (t *Table) players(fixture settings.Fixture) string {
	return t.tallies[fixture.Players[position.White]].name + " vs " + t.tallies[fixture.Players[position.Black]].name
}
