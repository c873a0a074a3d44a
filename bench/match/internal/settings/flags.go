package settings

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"halftwist/bench/match/internal/stats"
	"halftwist/position/pgn"
	"halftwist/variants"
)

const maxConcurrency = 4096

// flag reads the words that follow a flag's name.
type flag func(words []string) error

func single(set setter) flag {
	return func(words []string) error {
		if len(words) != 1 {
			return fmt.Errorf("takes one value, and has %d", len(words))
		}
		return set(words[0])
	}
}

func toggle(target *bool) flag {
	return func(words []string) error {
		if len(words) > 0 {
			return fmt.Errorf("takes no value, and has %.40q", words[0])
		}
		*target = true
		return nil
	}
}

func (p *parser) flags() map[string]flag {
	m := &p.match
	return map[string]flag{
		"engine": func(words []string) error {
			p.engines = append(p.engines, words)
			return nil
		},
		"each": func(words []string) error {
			p.each = append(p.each, words...)
			return nil
		},
		"variant": single(func(name string) (err error) {
			m.Variant, err = variants.Lookup(name)
			return err
		}),

		"rounds":     single(count(&p.rounds, 1)),
		"games":      single(count(&p.games, 1)),
		"repeat":     p.readRepeat,
		"tournament": single(choice(&p.gauntlet, map[string]bool{"roundrobin": false, "round-robin": false, "gauntlet": true})),
		"seeds":      single(count(&p.seeds, 1)),
		"noswap":     toggle(&m.Schedule.NoSwap),
		"reverse":    toggle(&m.Schedule.Reverse),
		"openings":   p.readOpenings,
		"srand": single(func(text string) error {
			m.Seed = new(uint64)
			return integer(m.Seed, 0, math.MaxUint64)(text)
		}),

		"draw":     p.readDraw,
		"resign":   p.readResign,
		"maxmoves": single(count(&m.Adjudication.MaxMoves, 0)),
		"sprt":     p.readSPRT,

		"concurrency":       single(integer(&m.Concurrency, 1, maxConcurrency)),
		"force-concurrency": toggle(&p.forceConcurrency),
		"recover":           toggle(&m.Recover),
		"resume":            toggle(&m.Resume),
		"wait":              single(milliseconds(&m.Wait, 0)),
		"startup-ms":        single(milliseconds(&m.Timeouts.Startup, 1)),
		"ucinewgame-ms":     single(milliseconds(&m.Timeouts.NewGame, 1)),
		"ping-ms":           single(milliseconds(&m.Timeouts.Ping, 1)),

		"pgnout":           p.readPGNOut,
		"event":            single(text(&m.PGN.Event)),
		"site":             single(text(&m.PGN.Site)),
		"ratinginterval":   single(count(&m.ReportEvery, 0)),
		"report":           keys{"penta": boolean(&m.ByPairs)}.read,
		"output":           keys{"format": only("fastchess")}.read,
		"autosaveinterval": single(count(new(int), 0)), // every game is saved anyway
		"log":              p.readLog,
		"debug":            toggle(&m.Log.Console),
	}
}

func (p *parser) readRepeat(words []string) error {
	if len(words) == 0 {
		words = []string{"2"}
	}
	return single(count(&p.repeat, 1))(words)
}

func (p *parser) readOpenings(words []string) error {
	book := &p.match.Book
	err := keys{
		"file":   text(&book.File),
		"format": choice(&book.Format, map[string]string{"epd": "epd", "pgn": "pgn"}),
		"order":  choice(&book.Random, map[string]bool{"sequential": false, "random": true}),
		"plies":  count(&book.Plies, 0),
		"start":  count(&book.Start, 1),
		"policy": choice(&p.policy, map[string]string{"default": "", "encounter": "encounter", "round": "round"}),
	}.read(words)
	if err == nil && book.File == "" && (len(words) != 1 || book.Plies < 0) {
		return errors.New("needs file=, or plies= alone for random openings of that length")
	}
	return err
}

func (p *parser) readDraw(words []string) error {
	a := &p.match.Adjudication
	a.DrawMoves = 1
	return keys{"movenumber": count(&a.DrawAfter, 0), "movecount": count(&a.DrawMoves, 0), "score": count(&a.DrawScore, 0)}.read(words)
}

func (p *parser) readResign(words []string) error {
	a := &p.match.Adjudication
	a.ResignMoves = 1
	return keys{"movecount": count(&a.ResignMoves, 0), "score": count(&a.ResignScore, 0), "twosided": boolean(&a.TwoSided)}.read(words)
}

func (p *parser) readSPRT(words []string) error {
	const leastRate, mostRate = 1e-9, 0.999
	test := &stats.SPRT{Elo0: math.NaN(), Elo1: math.NaN(), Alpha: 0.05, Beta: 0.05}
	p.match.SPRT = test
	err := keys{
		"elo0": decimal(&test.Elo0, -stats.MaxElo, stats.MaxElo), "elo1": decimal(&test.Elo1, -stats.MaxElo, stats.MaxElo),
		"alpha": decimal(&test.Alpha, leastRate, mostRate), "beta": decimal(&test.Beta, leastRate, mostRate),
		"model": choice(&test.Model, map[string]stats.Model{
			"normalized": stats.Normalized, "logistic": stats.Logistic, "bayesian": stats.Bayesian,
		}),
	}.read(words)
	switch {
	case err != nil:
		return err
	case !(test.Elo0 < test.Elo1):
		return errors.New("needs elo0= and a higher elo1=")
	case test.Alpha+test.Beta >= 1:
		return errors.New("alpha and beta must add up to less than 1")
	}
	return nil
}

func (p *parser) readPGNOut(words []string) error {
	out := &p.match.PGN
	known := keys{
		"file": text(&out.File), "append": boolean(&out.Append), "min": boolean(&out.Minimal),
		"notation": choice(&out.Notation, map[string]pgn.Notation{"san": pgn.SAN, "lan": pgn.Long, "uci": pgn.Coordinates}),
	}
	for _, field := range []string{"nodes", "seldepth", "nps", "hashfull", "tbhits", "pv", "timeleft", "latency"} {
		known[field] = func(text string) error {
			var wanted bool
			err := boolean(&wanted)(text)
			out.Fields[field] = wanted
			return err
		}
	}
	// cutechess-cli's form is FILE [min] [fi]. Unfinished games are never saved.
	for i, word := range words {
		switch {
		case i == 0 && !strings.Contains(word, "="):
			word = "file=" + word
		case word == "min":
			word = "min=true"
		case word == "fi":
			continue
		}
		if err := known.readOne(word); err != nil {
			return err
		}
	}
	return nil
}

// readLog takes fastchess's keys. The log always holds the engines' lines, at once.
func (p *parser) readLog(words []string) error {
	log := &p.match.Log
	err := keys{
		"file": text(&log.File), "append": boolean(&log.Append), "engine": boolean(new(bool)), "realtime": boolean(new(bool)),
		"level": only("trace", "info", "warn", "err", "fatal"), "compress": only("false"),
	}.read(words)
	if err == nil && log.File == "" {
		return errors.New("needs file=")
	}
	return err
}
