package settings

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"halftwist/cmd/internal/match/internal/spsa"
	"halftwist/internal/textfile"
)

const (
	defaultTuneRounds = 1000
	defaultTunePGN    = "halftwist-tune.pgn"
	// tuneReports is how often a tune prints its values, unless told otherwise.
	tuneReports = 20
)

// ParseTune reads the arguments of a tune, and its parameters, which may come from
// stdin. The tune is a match between two copies of one engine.
func ParseTune(args []string, stdin io.Reader) (*Match, error) {
	p := newParser()
	m := &p.match
	m.Tune, m.ReportEvery = spsa.NewPlan(), -1
	m.PGN.File, m.PGN.Event, m.PGN.Minimal = defaultTunePGN, "halftwist tune", true

	flags := p.flags()
	for _, name := range []string{"sprt", "tournament", "seeds", "noswap", "report", "output", "scoreinterval", "outcomeinterval", "resultformat", "quick", "config"} {
		flags[name] = func([]string) error { return errors.New("this is for a match, and has no meaning in a tune") }
	}
	flags["params"] = single(func(path string) (err error) {
		m.Tune.Params, err = readParams(path, stdin)
		m.Inputs = append(m.Inputs, Input{"the list of parameters", path})
		return err
	})
	flags["spsa"] = keys{
		"alpha": decimal(&m.Tune.Alpha, 0, 1), "gamma": decimal(&m.Tune.Gamma, 0, 1),
		"a_ratio": decimal(&m.Tune.Stability, 0, 1), "boost": boolean(&m.Tune.Boost),
	}.read
	return p.parse(args, flags, p.seatTunedEngine, p.layOutPairs)
}

func readParams(path string, stdin io.Reader) ([]spsa.Param, error) {
	if path == "-" && stdin != nil {
		return spsa.Read(stdin, "standard input")
	}
	file, err := textfile.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return spsa.Read(file, path)
}

func (p *parser) seatTunedEngine() error {
	m := &p.match
	switch {
	case len(m.Tune.Params) == 0:
		return errors.New(`name the parameters with -params FILE; "halftwist spsa" prints halftwist's`)
	case len(p.engines) > 1:
		return fmt.Errorf("a tune plays one engine against itself, and there are %d", len(p.engines))
	}
	if err := p.seat(slices.Concat(p.engines...)); err != nil {
		return err
	}
	for _, option := range m.Engines[0].Options {
		if slices.ContainsFunc(m.Tune.Params, func(param spsa.Param) bool { return strings.EqualFold(param.Name, option.Name) }) {
			m.warn("option.%s=%s has no effect, since the tune starts from the value in -params", option.Name, option.Value)
		}
	}
	m.Engines = append(m.Engines, m.Engines[0])
	m.Engines[0].Name += "+"
	m.Engines[1].Name += "-"
	return nil
}

func (p *parser) layOutPairs() error {
	if p.rounds == 0 && p.games <= 2 {
		p.rounds = defaultTuneRounds
	}
	if err := p.layOutGames(); err != nil {
		return err
	}
	m := &p.match
	if m.Schedule.Repeat != 2 || m.Schedule.Games%2 != 0 {
		return errors.New("a tune plays each opening twice: give the number of pairs with -rounds alone")
	}
	if m.ReportEvery < 0 {
		m.ReportEvery = max(m.Schedule.Openings()/tuneReports, 1)
	}
	return nil
}
