package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"halftwist/position"
)

// maxCarried bounds the games of a config's score, which are counted one by one.
const maxCarried = 100_000_000

// configScore counts one engine's games, and its pairs by their two results.
type configScore struct {
	Wins   uint32 `json:"wins"`
	Losses uint32 `json:"losses"`
	Draws  uint32 `json:"draws"`
	WW     uint32 `json:"penta_WW"`
	WD     uint32 `json:"penta_WD"`
	WL     uint32 `json:"penta_WL"`
	DD     uint32 `json:"penta_DD"`
	LD     uint32 `json:"penta_LD"`
	LL     uint32 `json:"penta_LL"`
}

// scoreCell is a count of games or of pairs, and the shares of one such, the larger first.
type scoreCell struct {
	count  *uint32
	shares []position.Share
}

func (s *configScore) cells() (games, pairs []scoreCell) {
	const w, d, l = position.Win, position.Draw, position.Loss
	cell := func(count *uint32, shares ...position.Share) scoreCell { return scoreCell{count, shares} }
	return []scoreCell{cell(&s.Wins, w), cell(&s.Draws, d), cell(&s.Losses, l)},
		[]scoreCell{cell(&s.WW, w, w), cell(&s.WD, w, d), cell(&s.WL, w, l), cell(&s.DD, d, d), cell(&s.LD, d, l), cell(&s.LL, l, l)}
}

func newConfigScore(shares []position.Share, byPairs bool) (s configScore) {
	games, pairs := s.cells()
	count := func(cells []scoreCell, shares ...position.Share) {
		*cells[slices.IndexFunc(cells, func(c scoreCell) bool { return slices.Equal(c.shares, shares) })].count++
	}
	for i, share := range shares {
		if count(games, share); byPairs && i%2 == 1 {
			count(pairs, max(share, shares[i-1]), min(share, shares[i-1]))
		}
	}
	return s
}

// carry turns a config's score into games that give it. Like fastchess, it keeps
// none for more than two engines.
func (p *parser) carry(c *config) error {
	if len(c.Engines) != 2 {
		if len(c.Scores) > 0 {
			p.match.warn("-config: the score of more than two engines is dropped; -resume keeps one")
		}
		return nil
	}
	first, second := c.Engines[0].Name, c.Engines[1].Name
	score, forward := c.Scores[first+" vs "+second]
	if !forward {
		score = c.Scores[second+" vs "+first]
	}
	cells, pairs := score.cells()
	byPairs := c.ByPairs && c.Games == 2 && !c.NoSwap && c.Output == 0
	if byPairs {
		cells = pairs
	}
	var shares []position.Share
	for _, cell := range cells {
		if int64(len(shares))+int64(*cell.count) > maxCarried {
			return fmt.Errorf("its score has over %d games", maxCarried)
		}
		shares = append(shares, slices.Repeat(cell.shares, int(*cell.count))...)
	}
	if byPairs && newConfigScore(shares, true) != score {
		return errors.New("its wins, losses and draws do not fit its pairs; add stats=false to start from nothing")
	}
	for i := range shares {
		if !forward {
			shares[i] = shares[i].Other()
		}
	}
	if p.match.Config.Carried = shares; len(shares) > 0 {
		p.match.PGN.Append, p.match.EPD.Append = true, p.match.EPD.File != ""
	}
	return nil
}

// IsConfig reports whether a file holds a config, and so may be saved over.
func IsConfig(path string) bool {
	var c config
	return readJSON(path, &c) == nil && len(c.Engines) > 0
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// WriteConfig writes the match as fastchess's -config reads it. shares are the first
// engine's, in the games from the first on.
func (m *Match) WriteConfig(out io.Writer, seed uint64, shares []position.Share) error {
	place := func(list, choice string) int { return slices.Index(strings.Fields(list), choice) }
	c, rules := newConfig(), &m.Adjudication
	c.Name, c.Seed, c.Variant, c.SaveEvery = m.Config.File, &seed, place(configVariants, m.Variant.Name), m.Config.SaveEvery
	c.Games, c.Rounds, c.NoSwap, c.Reverse = m.Schedule.Repeat, m.Schedule.rounds(), m.Schedule.NoSwap, m.Schedule.Reverse
	if seeds := m.Schedule.Pairings[len(m.Schedule.Pairings)-1][0] + 1; seeds < len(m.Engines)-1 {
		c.Type, c.Seeds = place(configTypes, "gauntlet"), seeds
	}
	if m.CuteChessOutput {
		c.Output = place(configOutputs, "cutechess")
	}
	c.ReportEvery, c.ScoreEvery, c.Wait, c.ByPairs = m.ReportEvery, m.ScoreEvery, m.Wait.Milliseconds(), m.ByPairs
	c.Concurrency, c.ForceConcurrency, c.Affinity, c.Recover = m.Concurrency, m.ForceConcurrency, m.Affinity, m.Recover
	c.CheckMatePVs, c.ShowLatency = m.CheckMatePVs, m.ShowLatency

	c.Resign.MoveCount, c.Resign.Score, c.Resign.TwoSided, c.Resign.Enabled = rules.ResignMoves, rules.ResignScore, rules.TwoSided, rules.ResignMoves > 0
	c.Draw.MoveNumber, c.Draw.MoveCount, c.Draw.Score, c.Draw.Enabled = rules.DrawAfter, rules.DrawMoves, rules.DrawScore, rules.DrawAfter+rules.DrawMoves > 0
	c.MaxMoves.MoveCount, c.MaxMoves.Enabled = rules.MaxMoves, rules.MaxMoves > 0
	c.Tables.Path, c.Tables.MaxPieces, c.Tables.IgnoreClock, c.Tables.Enabled = rules.Tables.Path, rules.Tables.MaxPieces, rules.Tables.IgnoreClock, rules.Tables.Path != ""
	if test := m.SPRT; test != nil {
		c.SPRT.Elo0, c.SPRT.Elo1, c.SPRT.Alpha, c.SPRT.Beta, c.SPRT.Enabled = test.Elo0, test.Elo1, test.Alpha, test.Beta, true
		c.SPRT.Model = test.Model.String()
	}
	c.Opening.File, c.Opening.Plies, c.Opening.Start = m.Book.File, m.Book.Plies, m.Book.Start
	for i, format := range strings.Fields(configFormats) {
		if m.Book.Format == format || m.Book.Format == "" && strings.HasSuffix(m.Book.File, "."+format) {
			c.Opening.Format = i
		}
	}
	if m.Book.Random {
		c.Opening.Order = place(configOrders, "random")
	}
	m.describeOutputs(c)
	for _, e := range m.Engines {
		c.Engines = append(c.Engines, e.describe(c.Variant))
	}
	if c.Scores = map[string]configScore{}; len(m.Engines) == 2 {
		c.Scores[m.Engines[0].Name+" vs "+m.Engines[1].Name] = newConfigScore(shares, m.ByPairs)
	}
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "    ")
	return encoder.Encode(c)
}

func (m *Match) describeOutputs(c *config) {
	c.PGN.File, c.PGN.Event, c.PGN.Site, c.PGN.Notation = m.PGN.File, m.PGN.Event, m.PGN.Site, int(m.PGN.Notation)
	c.PGN.Append, c.PGN.Minimal, c.PGN.CRC, c.PGN.MatchLines = m.PGN.Append, m.PGN.Minimal, m.PGN.CRC, []string{}
	for field, wanted := range c.commentFields() {
		*wanted = m.PGN.Fields[field]
	}
	for _, pattern := range m.PGN.MatchLines {
		c.PGN.MatchLines = append(c.PGN.MatchLines, pattern.String())
	}
	c.EPD.File, c.EPD.Append = m.EPD.File, m.EPD.Append
	c.Log.File, c.Log.Append, c.Log.Compress, c.Log.RealTime, c.Log.Engine = m.Log.File, m.Log.Append, m.Log.Compress, true, true
}

func (e *Engine) describe(variant int) configEngine {
	saved := configEngine{Name: e.Name, Dir: e.Dir, Command: e.Command, Restart: e.Restart, Options: [][2]string{}, Variant: variant}
	var args []string
	for _, arg := range e.Args {
		if arg == "" || strings.ContainsAny(arg, " \t'\"") {
			arg = `"` + strings.ReplaceAll(arg, `"`, `"'"'"`) + `"`
		}
		args = append(args, arg)
	}
	saved.Args = strings.Join(args, " ")
	for _, option := range e.Options {
		saved.Options = append(saved.Options, [2]string{option.Name, option.Value})
	}
	limits, clock := &e.Limits, &saved.Limit.Clock
	saved.Limit.Nodes, saved.Limit.Depth, clock.Moves, clock.Margin = limits.Nodes, limits.Depth, limits.Moves, limits.Margin.Milliseconds()
	clock.Base, clock.Increment, clock.MoveTime = limits.Base.Milliseconds(), limits.Increment.Milliseconds(), limits.MoveTime.Milliseconds()
	return saved
}
