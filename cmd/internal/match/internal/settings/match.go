package settings

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"halftwist/cmd/internal/match/internal/spsa"
	"halftwist/cmd/internal/match/internal/stats"
	"halftwist/position"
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

	Concurrency      int
	ForceConcurrency bool
	// Affinity binds each game to its own processors, from CPUs if any are listed.
	Affinity        bool
	CPUs            []int
	Recover, Resume bool
	// ResumeRebuilt lets a match go on with engines that have changed since.
	ResumeRebuilt bool
	// CheckMatePVs has each mate's PV checked, and ShowLatency each move's delay shown.
	CheckMatePVs, ShowLatency bool
	// ForFramework prints what the workers of OpenBench and Fishtest expect.
	ForFramework bool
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
	// ResultFormat chooses the columns of a tournament's table, unless it is empty.
	ResultFormat string
	Config       Config
	// Inputs are the files that the command line was read from.
	Inputs []Input
	PGN    PGN
	EPD    EPD
	Log    Log
	// Warnings tell of flags that probably do not do what was meant.
	Warnings []string
}

// Input is a file that no output may overwrite.
type Input struct{ Role, Path string }

// ConfigRole is that of a config, which is read and then saved over.
const ConfigRole = "the config"

// Config is the part that a file of fastchess's settings and score plays.
type Config struct {
	// File is where they are saved, every SaveEvery games and last. It may be empty.
	File      string
	SaveEvery int
	// Carried holds the first engine's share of each game that was played before.
	Carried []position.Share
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
	// MatchLines each add the last line that they match to a move's comment.
	MatchLines []*regexp.Regexp
	// CRC has the file's checksum printed after each game.
	CRC bool
}

// EPD says where, if anywhere, each game's last position is saved.
type EPD struct {
	File          string
	Append, AsFEN bool
}

// Log says where the talk with engines is copied.
type Log struct {
	File                      string
	Append, Compress, Console bool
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
