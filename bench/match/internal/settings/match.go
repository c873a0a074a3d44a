package settings

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"time"

	"halftwist/bench/match/internal/spsa"
	"halftwist/bench/match/internal/stats"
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

	Concurrency     int
	Recover, Resume bool
	Wait            time.Duration
	Timeouts        client.Timeouts
	// ReportEvery is the number of pairs or games between reports, or 0.
	ReportEvery int
	PGN         PGN
	Log         Log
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
// its rule off.
type Adjudication struct {
	DrawAfter, DrawMoves, DrawScore int
	ResignMoves, ResignScore        int
	TwoSided                        bool
	MaxMoves                        int
}

// PGN says where and how games are saved.
type PGN struct {
	File, Event, Site string
	Notation          pgn.Notation
	Append, Minimal   bool
	// Fields names the optional parts of a move's comment, such as "nodes".
	Fields map[string]bool
}

// Log says where the talk with engines is copied.
type Log struct {
	File            string
	Append, Console bool
}

// Fingerprint identifies the settings that decide what each game is. It leaves
// out those that may change when a match is resumed, such as its length.
func (m *Match) Fingerprint(bookContents string) string {
	schedule, book := m.Schedule, m.Book
	schedule.Games, book.File, book.Format = 0, bookContents, ""
	// Changing this encoding would make saved matches impossible to resume.
	parts := []any{m.Variant.Name, m.Engines, schedule, book, m.Adjudication}
	if m.Tune != nil {
		parts = append(parts, m.Tune)
	}
	text, _ := json.Marshal(parts)
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:6])
}
