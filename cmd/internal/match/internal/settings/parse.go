package settings

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"halftwist/cmd/internal/match/internal/affinity"
	"halftwist/cmd/internal/match/internal/stats"
	"halftwist/position"
	"halftwist/variants"
)

const (
	maxEngines = 1000
	// defaultPGN receives the games if no file is named, so that none is ever lost.
	defaultPGN = "halftwist-match.pgn"
	defaultEPD = "halftwist-match.epd"
	// defaultSaveEvery is the games between saves of a config.
	defaultSaveEvery = 20
)

// parser holds what has no meaning until the whole command line is read.
type parser struct {
	match                 Match
	engines               [][]string
	each                  []string
	rounds, games, repeat int
	policy                string
	seeds                 int
	tournament            tournament
}

// Parse reads the arguments of a match.
func Parse(args []string) (*Match, error) {
	p := newParser()
	return p.parse(args, p.flags(), p.seatEngines, p.layOutGames)
}

func newParser() *parser {
	chess, _ := variants.Lookup("chess") // it is always there
	return &parser{seeds: 1, match: Match{
		Variant: chess, ByPairs: true, Concurrency: 1, ReportEvery: 10, ScoreEvery: 1,
		Book: Book{Plies: -1, Start: 1},
		PGN:  PGN{File: defaultPGN, Event: "halftwist match", Append: true, Fields: map[string]bool{}},
		Log:  Log{Append: true}, Config: Config{SaveEvery: defaultSaveEvery},
	}}
}

// parse reads the flags, and then takes the steps that give them their meaning.
func (p *parser) parse(args []string, flags map[string]flag, steps ...func() error) (*Match, error) {
	if err := p.read(args, flags); err != nil {
		return nil, err
	}
	for _, step := range append(steps, p.checkStatistics, p.checkTables, p.checkConfig) {
		if err := step(); err != nil {
			return nil, err
		}
	}
	p.checkConcurrency()
	return &p.match, nil
}

func (m *Match) warn(format string, args ...any) {
	m.Warnings = append(m.Warnings, fmt.Sprintf(format, args...))
}

func isFlag(arg string) bool {
	return len(arg) > 1 && arg[0] == '-' && (arg[1] < '0' || arg[1] > '9')
}

// read also takes a flag with two dashes, and --flag=value, like halftwist's other commands.
func (p *parser) read(args []string, flags map[string]flag) error {
	for len(args) > 0 {
		if !isFlag(args[0]) {
			return fmt.Errorf("%.60q is not a flag; an engine is named with -engine cmd=PROGRAM", args[0])
		}
		name, value, hasValue := strings.Cut(args[0], "=")
		var words []string
		if hasValue {
			words = append(words, value)
		}
		for args = args[1:]; len(args) > 0 && !isFlag(args[0]); args = args[1:] {
			words = append(words, args[0])
		}
		read, known := flags[strings.TrimLeft(name, "-")]
		if !known {
			return fmt.Errorf("the flag %.60s is not supported", name)
		}
		if err := read(words); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func (p *parser) seatEngines() error {
	if len(p.engines) > maxEngines {
		return fmt.Errorf("there are more than %d engines", maxEngines)
	}
	for len(p.engines) < 2 {
		p.engines = append(p.engines, nil)
	}
	for _, own := range p.engines {
		if err := p.seat(own); err != nil {
			return err
		}
	}
	numberNamesakes(p.match.Engines)
	return nil
}

// seat adds the engine of one -engine flag.
func (p *parser) seat(words []string) error {
	engine, err := p.match.newEngine(words, p.each)
	if err != nil {
		return err
	}
	p.match.Engines = append(p.match.Engines, engine)
	return checkVariantOptions(engine.Options, p.match.Variant)
}

// checkVariantOptions refuses options that would set an engine to another game
// than the referee's, where it would lose by illegal moves.
func checkVariantOptions(options []Option, variant *variants.Variant) error {
	for _, option := range options {
		name := ""
		switch strings.ToLower(option.Name) {
		case "uci_variant":
			name = option.Value
		case "uci_chess960":
			name = map[string]string{"true": "chess960"}[strings.ToLower(option.Value)]
		}
		if wanted, err := variants.Lookup(name); name != "" && err == nil && wanted.Name != variant.Name && wanted.Name != "chess" {
			return fmt.Errorf("option.%s=%s does not tell the referee: use -variant %s", option.Name, option.Value, wanted.Name)
		}
	}
	return nil
}

// layOutGames reconciles two dialects. Both play rounds × games, but fastchess
// repeats each opening unless told not to, and cutechess-cli only when told to.
func (p *parser) layOutGames() error {
	games, rounds := cmp.Or(p.games, p.repeat, 2), cmp.Or(p.rounds, 2)
	if p.games > 2 && p.rounds == 0 {
		rounds = 1
	}
	schedule := &p.match.Schedule
	switch {
	case p.policy != "":
		schedule.Repeat, schedule.SharedOpenings = games, p.policy == "round"
	case p.repeat > 0:
		schedule.Repeat = p.repeat
	case games <= 2:
		schedule.Repeat = games
	case p.rounds <= 2:
		schedule.Repeat = cmp.Or(p.rounds, 2) // fastchess swaps the two
	default:
		schedule.Repeat = 1
	}
	schedule.Pairings = p.tournament.pairings(len(p.match.Engines), p.seeds)
	if (float64(games)*float64(rounds)+float64(schedule.Repeat))*float64(len(schedule.Pairings)) > 2*maxCount {
		return fmt.Errorf("-rounds and -games ask for more than %d games", 2*maxCount)
	}
	schedule.Games = games * rounds
	return nil
}

func (p *parser) checkConcurrency() {
	m, cpus := &p.match, affinity.Processors()
	switch {
	case m.ForceConcurrency:
	case m.Concurrency > cpus:
		m.warn("-concurrency %d is more than the %d processors here, which distorts timed games", m.Concurrency, cpus)
	case 2*m.Concurrency > cpus && slices.ContainsFunc(m.Engines, func(e Engine) bool { return e.Ponder }):
		m.warn("with ponder, -concurrency %d needs more than the %d processors here, which distorts timed games", m.Concurrency, cpus)
	}
}

func (p *parser) checkTables() error {
	switch tables := &p.match.Adjudication.Tables; {
	case tables.Path == "" && *tables != Tables{}:
		p.match.warn("-tbpieces, -tbignore50 and -tbadjudicate have no effect without -tb")
	case tables.IgnoreClock && p.match.Variant.Rules.StalemateShare != position.Draw:
		return errors.New("-tbignore50 is for Syzygy tables: these cannot tell the result without the no-progress rule")
	}
	return nil
}

func (p *parser) checkStatistics() error {
	m := &p.match
	m.ByPairs = m.ByPairs && m.Schedule.Repeat%2 == 0 && m.Schedule.Games > 1 && !m.Schedule.NoSwap && !m.CuteChessOutput
	if repeat := min(m.Schedule.Repeat, m.Schedule.Games); repeat > 2 || repeat == 2 && m.Schedule.NoSwap {
		m.warn("openings repeat: each pairing plays %d games from only %d, and the statistics count them as independent; "+
			"for a new opening every pair, use -games 2 -rounds %d", m.Schedule.Games, m.Schedule.rounds(), (m.Schedule.Games+1)/2)
	}
	switch {
	case m.SPRT == nil:
		return nil
	case len(m.Engines) > 2:
		return errors.New("-sprt compares two engines, and there are more")
	case m.SPRT.Model == stats.Bayesian && m.Variant.Rules.StalemateShare != position.Draw:
		return errors.New("-sprt: model=bayesian cannot count quarter points; use normalized or logistic")
	case m.SPRT.Model == stats.Bayesian:
		m.ByPairs = false
	}
	if p.rounds == 0 && p.games <= 2 {
		m.warn("the test stops after %d games unless -rounds allows more", m.Schedule.Games)
	}
	return nil
}
