package settings

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"halftwist/cmd/internal/match/internal/spsa"
	"halftwist/cmd/internal/match/internal/stats"
	"halftwist/position/pgn"
	"halftwist/uci/client"
	"halftwist/variants"
)

// Match is everything that a command line asks for.
type Match struct {
	Variant      *variants.Variant
	Engines      []Engine
	Schedule     Schedule
	Book         Book
	Adjudication Adjudication
	// SPRT is nil for a match of fixed length.
	SPRT *stats.SPRT
	// Tune is nil unless the games are to tune the engine.
	Tune *spsa.Plan
	// ByPairs is whether the statistics count pairs of games, or single ones.
	ByPairs bool
	// Seed is nil if the user left it to chance.
	Seed *uint64

	Concurrency int
	// Affinity binds each game to its own processors, from CPUs if any are listed.
	Affinity        bool
	CPUs            []int
	Recover, Resume bool
	// Strict stops the match at any warning.
	Strict   bool
	Wait     time.Duration
	Timeouts client.Timeouts
	// ReportEvery is the number of pairs or games between reports, or 0.
	ReportEvery int
	// CuteChessOutput asks for that runner's reports, and a score every ScoreEvery games.
	CuteChessOutput bool
	ScoreEvery      int
	// Outcomes asks for each engine's endings, every OutcomesEvery games and last.
	Outcomes      bool
	OutcomesEvery int
	PGN           PGN
	EPD           EPD
	Log           Log
	// Warnings tell of flags that probably do not do what was meant.
	Warnings []string
}

// Book says where openings come from.
type Book struct {
	// File is empty for random openings.
	File string
	// Format is "epd", "pgn", or empty to tell from the file.
	Format string
	Random bool
	// Plies limits the length of an opening, unless it is negative.
	Plies int
	// Start is the first opening played, from 1.
	Start int
}

// Adjudication holds the rules that end games early. A zero count of moves turns
// its rule off, but with DrawAfter it draws whatever the scores.
type Adjudication struct {
	DrawAfter, DrawMoves, DrawScore int
	ResignMoves, ResignScore        int
	TwoSided                        bool
	MaxMoves                        int
	Tables                          Tables `json:",omitzero"`
}

// Tables says which games endgame tables end.
type Tables struct {
	// Path is empty for no tables.
	Path string
	// MaxPieces is 0 for as many as the tables have.
	MaxPieces int
	// IgnoreClock gives wins that the no-progress rule would spoil.
	IgnoreClock         bool
	SkipWins, SkipDraws bool
}

// PGN says where and how games are saved.
type PGN struct {
	File, Event, Site string
	Notation          pgn.Notation
	Append, Minimal   bool
	// Fields names the optional parts of a move's comment, such as "nodes".
	Fields map[string]bool
}

// EPD says where, if anywhere, each game's last position is saved.
type EPD struct {
	File          string
	Append, AsFEN bool
}

// Log says where the talk with engines is copied.
type Log struct {
	File            string
	Append, Console bool
}

// ThreadsPerGame returns how many threads may think at once in a game.
func (m *Match) ThreadsPerGame() int {
	threads, thinkers := 1, 1
	for _, engine := range m.Engines {
		for _, option := range engine.Options {
			if number, err := strconv.Atoi(option.Value); err == nil && strings.EqualFold(option.Name, "Threads") {
				threads = max(threads, min(number, maxCount))
			}
		}
		if engine.Ponder {
			thinkers = 2
		}
	}
	return threads * thinkers
}

// Fingerprint identifies the settings that decide what each game is. It leaves
// out those that may change when a match is resumed, such as its length.
func (m *Match) Fingerprint(bookContents string) string {
	schedule, book := m.Schedule, m.Book
	schedule.Games, book.File, book.Format = 0, bookContents, ""
	engines := slices.Clone(m.Engines)
	for i := range engines {
		engines[i].Habits = engines[i].typed
	}
	// Changing this encoding would make saved matches impossible to resume.
	parts := []any{m.Variant.Name, engines, schedule, book, m.Adjudication}
	if m.Tune != nil {
		parts = append(parts, m.Tune)
	}
	text, _ := json.Marshal(parts)
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:6])
}
