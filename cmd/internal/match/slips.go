package match

import (
	"fmt"
	"strings"

	"halftwist/cmd/internal/match/internal/referee"
	"halftwist/cmd/internal/match/internal/settings"
	"halftwist/uci/client"
)

// Where Fishtest's worker stops a test at one of fastchess's warnings, ours start with
// the same words.

// describeRefusal tells of an option that an engine would not take.
func describeRefusal(name string, engine *client.Engine, option settings.Option, refusal error, forFramework bool) string {
	text := fmt.Sprintf("%s: %v; it plays without that setting", name, refusal)
	switch _, known := engine.Option(option.Name); {
	case !forFramework:
		return text
	case known:
		return fmt.Sprintf("Invalid value for option %s (%s)", option.Name, text)
	}
	return fmt.Sprintf("%s doesn't have option %s", name, option.Name)
}

func (r *runner) warnOfSlips(task *assignment, game *referee.Game) {
	for _, warning := range game.Warnings {
		r.console.warn(fmt.Sprintf("%s from %s in game %d: %s", warning.Kind, r.name(task, warning.Side), task.Number, warning.Text))
	}
	culprit := r.name(task, game.Culprit)
	if game.Fault != nil && game.Fault.Stderr != "" {
		r.console.warn(fmt.Sprintf("%s last wrote to its standard error:\n    %s", culprit, strings.ReplaceAll(game.Fault.Stderr, "\n", "\n    ")))
	}
	switch {
	case !game.Ending.IsForfeit():
	case r.tuning != nil:
		r.console.warn(fmt.Sprintf("%s forfeited game %d with %s", culprit, task.Number, listOptions(task.tuned[task.Players[game.Culprit]])))
	case r.match.ForFramework && game.Ending == referee.IllegalMove:
		r.console.warn(fmt.Sprintf("Illegal move played by %s in game %d", culprit, task.Number))
	case r.match.Strict:
		r.console.warn(fmt.Sprintf("%s forfeited game %d", culprit, task.Number))
	}
}
