package uci

import (
	"fmt"
	"runtime"
	"strings"
	"time"

	"halftwist/search"
	"halftwist/variants"
)

// UCI sets Chess960 apart from the other variants, with an option of its own.
const (
	chess    = "chess"
	chess960 = "chess960"
)

const (
	defaultMoveOverhead = 10
	maxMoveOverhead     = 5000
	maxMultiPV          = 1024
	maxContempt         = 100
)

// settings holds the values of the options.
type settings struct {
	game         string // UCI_Variant
	shuffled     bool   // UCI_Chess960
	showWDL      bool
	ownBook      bool
	evalFile     string
	tuned        map[string]int
	threads      int
	multiPV      int
	moveOverhead int
	contempt     int
	strength     strength
}

func defaultSettings() settings {
	return settings{
		game: variants.Names()[0], tuned: map[string]int{}, threads: 1, multiPV: 1, moveOverhead: defaultMoveOverhead,
		strength: strength{level: search.Max, elo: defaultElo},
	}
}

// options lists the options in the order that hosts show them.
func (s *session) options(withTunables bool) []option {
	set := &s.settings
	options := []option{
		spinOption("Hash", search.DefaultHash, 1, search.MaxHash, s.engine.SetHash),
		buttonOption("Clear Hash", s.engine.NewGame),
		spinOption("Threads", 1, 1, search.MaxThreads, s.setThreads),
		checkOption("Ponder", store(new(bool))), // only tells the host that it may
		spinOption("MultiPV", 1, 1, maxMultiPV, store(&set.multiPV)),
		spinOption("Move Overhead", defaultMoveOverhead, 0, maxMoveOverhead, store(&set.moveOverhead)),
		spinOption("Contempt", 0, -maxContempt, maxContempt, store(&set.contempt)),
		checkOption("UCI_Chess960", s.setChess960),
		comboOption("UCI_Variant", advertisedVariants(), s.setGame),
		checkOption("UCI_ShowWDL", store(&set.showWDL)),
		pathOption("EvalFile", s.setEvalFile),
	}
	options = append(options, s.strengthOptions()...)
	options = append(options, s.libraryOptions()...)
	options = append(options, pathOption("Debug Log File", s.out.setLog))
	if withTunables {
		options = append(options, s.tunableOptions()...)
	}
	return options
}

// addTo fills in the limits that come from options.
func (set *settings) addTo(limits *search.Limits) {
	limits.MultiPV, limits.Contempt = set.multiPV, set.contempt
	limits.MoveOverhead = time.Duration(set.moveOverhead) * time.Millisecond
}

func (s *session) setThreads(threads int) error {
	if err := s.engine.SetThreads(threads); err != nil {
		return err
	}
	s.settings.threads = threads
	keepSpareProcessors(threads)
	return nil
}

// keepSpareProcessors lets Go run more goroutines at once than the search has, so
// that reading "stop" never waits for a search thread to be preempted.
func keepSpareProcessors(threads int) {
	const spare = 2
	if runtime.GOMAXPROCS(0) < threads+spare {
		runtime.GOMAXPROCS(threads + spare)
	}
}

func (s *session) tunableOptions() (options []option) {
	for _, t := range s.setup.Params.Tunables() {
		options = append(options, spinOption(t.Name, t.Value, t.Min, t.Max, func(value int) error {
			s.settings.tuned[t.Name] = value
			err := s.setup.Params.Set(t.Name, value)
			*s.engine.Params() = s.setup.Params
			return err
		}))
	}
	return options
}

// listTunables obeys "spsa", with the lines that an OpenBench tune takes.
func (s *session) listTunables(string) error {
	var lines strings.Builder
	for _, t := range s.setup.Params.Tunables() {
		fmt.Fprintln(&lines, t.SPSA())
	}
	fmt.Fprint(s.out, lines.String())
	return nil
}

// advertisedVariants leaves Chess960 out: seeing it listed, Cute Chess would
// stop sending UCI_Chess960.
func advertisedVariants() (names []string) {
	for _, name := range variants.Names() {
		if name != chess960 {
			names = append(names, name)
		}
	}
	return names
}
