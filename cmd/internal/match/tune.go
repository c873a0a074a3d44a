package match

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"halftwist/cmd/internal/match/internal/referee"
	"halftwist/cmd/internal/match/internal/settings"
	"halftwist/cmd/internal/match/internal/spsa"
	"halftwist/cmd/internal/match/internal/standings"
	"halftwist/uci/client"
)

// Tune tunes the options that args describe by SPSA, in games of one engine
// against itself. It stops, fails and resumes as Run does.
func Tune(ctx context.Context, args []string, options Options) error {
	match, err := settings.ParseTune(args, options.Stdin)
	if err != nil {
		return fmt.Errorf("%w (see \"halftwist tune --help\")", err)
	}
	return run(ctx, match, options)
}

// tuning ties a tuner to the games of a match.
type tuning struct {
	*spsa.Tuner
	match *settings.Match
	table *standings.Table
}

func (t *tuning) options(fixture settings.Fixture) (options [2][]settings.Option) {
	for engine, values := range t.Trial(fixture.Number) {
		for i, value := range values {
			options[engine] = append(options[engine], settings.Option{Name: t.match.Tune.Params[i].Name, Value: value})
		}
	}
	return options
}

func (*tuning) Started(settings.Fixture) string { return "" }

// Finished passes over ordinary games, whose results mean little one by one.
func (t *tuning) Finished(fixture settings.Fixture, game *referee.Game) string {
	if !game.Ending.IsForfeit() {
		return ""
	}
	return standings.Commentary{Table: t.table}.Finished(fixture, game)
}

func (t *tuning) Interim() string {
	return fmt.Sprintf("Pair %d of %d: %s\n", t.table.Trials(), t.match.Schedule.Openings(), t.Brief())
}

func (t *tuning) Final(bool) string { return t.Report() }

// checkTunable refuses parameters that the engine would not take, since games
// between equal engines would move them at random.
func checkTunable(engine *client.Engine, params []spsa.Param) error {
	for _, param := range params {
		if err := engine.SetOption(param.Name, param.Format(param.Start)); err != nil {
			return err
		}
		option, _ := engine.Option(param.Name)
		least, leastErr := strconv.ParseFloat(option.Min, 64)
		most, mostErr := strconv.ParseFloat(option.Max, 64)
		switch {
		case option.Type != "string" && (option.Type != "spin" || !param.Whole):
			return fmt.Errorf("option %s is a %s; an int needs a spin or a string, and a float a string", option.Name, option.Type)
		case leastErr == nil && param.Min < least, mostErr == nil && param.Max > most:
			return fmt.Errorf("option %s takes a number from %s to %s: narrow its min and max", option.Name, option.Min, option.Max)
		}
	}
	return nil
}

func listOptions(options []settings.Option) string {
	var words []string
	for _, option := range options {
		words = append(words, "option."+option.Name+"="+option.Value)
	}
	return strings.Join(words, " ")
}
