package settings

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"halftwist/cmd/internal/match/internal/affinity"
	"halftwist/cmd/internal/match/internal/stats"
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

func phrase(target *string) flag {
	return func(words []string) error { return text(target)(strings.Join(words, " ")) }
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
	m, tables := &p.match, &p.match.Adjudication.Tables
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

		"rounds": single(count(&p.rounds, 1)),
		"games":  single(count(&p.games, 1)),
		"repeat": p.readRepeat,
		"tournament": single(choice(&p.tournament, map[string]tournament{
			"roundrobin": roundRobin, "round-robin": roundRobin, "gauntlet": gauntlet, "pyramid": pyramid,
		})),
		"seeds":    single(count(&p.seeds, 1)),
		"noswap":   toggle(&m.Schedule.NoSwap),
		"reverse":  toggle(&m.Schedule.Reverse),
		"openings": p.readOpenings,
		"bookmode": single(only("ram", "disk")),
		"quick":    p.readQuick,
		"config":   p.readConfig,
		"srand": single(func(text string) error {
			m.Seed = new(uint64)
			return integer(m.Seed, 0, math.MaxUint64)(text)
		}),

		"draw":     p.readDraw,
		"resign":   p.readResign,
		"maxmoves": single(count(&m.Adjudication.MaxMoves, 0)),
		"sprt":     p.readSPRT,

		"tb":         single(text(&tables.Path)),
		"tbpieces":   single(count(&tables.MaxPieces, 0)),
		"tbignore50": toggle(&tables.IgnoreClock),
		"tbadjudicate": single(func(text string) error {
			tables.SkipWins, tables.SkipDraws = strings.EqualFold(text, "draw"), strings.EqualFold(text, "win_loss")
			return only("both", "win_loss", "draw")(text)
		}),

		"concurrency":       single(p.setConcurrency),
		"use-affinity":      p.readAffinity,
		"strict":            toggle(&m.Strict),
		"force-concurrency": toggle(&m.ForceConcurrency),
		"recover":           toggle(&m.Recover),
		"resume": func(words []string) error {
			m.Resume = true
			return keys{"rebuilt": boolean(&m.ResumeRebuilt)}.read(words)
		},
		"check-mate-pvs": toggle(&m.CheckMatePVs),
		"show-latency":   toggle(&m.ShowLatency),
		"wait":           single(milliseconds(&m.Wait, 0)),
		"startup-ms":     single(milliseconds(&m.Timeouts.Startup, 1)),
		"ucinewgame-ms":  single(milliseconds(&m.Timeouts.NewGame, 1)),
		"ping-ms":        single(milliseconds(&m.Timeouts.Ping, 1)),

		"pgnout":         p.readPGNOut,
		"epdout":         p.readEPDOut,
		"event":          phrase(&m.PGN.Event),
		"site":           phrase(&m.PGN.Site),
		"crc32":          keys{"pgn": boolean(&m.PGN.CRC)}.read,
		"resultformat":   single(text(&m.ResultFormat)),
		"ratinginterval": single(count(&m.ReportEvery, 0)),
		"scoreinterval":  single(count(&m.ScoreEvery, 0)),
		"outcomeinterval": single(func(text string) error {
			m.Outcomes = true
			return count(&m.OutcomesEvery, 0)(text)
		}),
		"report":           keys{"penta": boolean(&m.ByPairs)}.read,
		"output":           keys{"format": choice(&m.CuteChessOutput, map[string]bool{"fastchess": false, "cutechess": true})}.read,
		"autosaveinterval": single(count(&m.Config.SaveEvery, 0)),
		"log":              p.readLog,
		"debug":            p.readDebug,
		"testEnv":          toggle(&m.ForFramework),
	}
}

// setConcurrency takes 0 or less for all the processors but so many.
func (p *parser) setConcurrency(text string) error {
	digits, negative := strings.CutPrefix(text, "-")
	var number int
	err := integer(&number, 0, maxConcurrency)(digits)
	if p.match.Concurrency = number; negative || number == 0 {
		p.match.Concurrency = max(affinity.Processors()-number, 1)
	}
	return err
}

func (p *parser) readAffinity(words []string) (err error) {
	if p.match.Affinity = true; len(words) > 0 {
		p.match.CPUs, err = affinity.ParseList(strings.Join(words, ","))
	}
	return err
}

// readQuick stands for the flags that it does in fastchess.
func (p *parser) readQuick(words []string) error {
	var book string
	args := strings.Fields("-games 2 -rounds 25000 -concurrency -2 -recover -draw movenumber=30 movecount=8 score=8 -output format=cutechess")
	seated := len(p.engines)
	err := keys{"book": text(&book), "cmd": func(command string) error {
		p.engines = append(p.engines, []string{"cmd=" + command, "name=" + command, "tc=10+0.1"})
		return nil
	}}.read(words)
	if err == nil && (len(p.engines) != seated+2 || book == "") {
		return errors.New("needs cmd= twice, and book=")
	}
	return cmp.Or(err, p.read(append(args, "-openings", "file="+book, "order=random"), p.flags()))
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
		"format": choice(&book.Format, map[string]string{"epd": "epd", "pgn": "pgn", "polyglot": "", "bin": ""}),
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
