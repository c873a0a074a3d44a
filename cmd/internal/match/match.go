package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize/english"

	"halftwist/cmd/internal/match/internal/archive"
	"halftwist/cmd/internal/match/internal/openings"
	"halftwist/cmd/internal/match/internal/referee"
	"halftwist/cmd/internal/match/internal/settings"
	"halftwist/cmd/internal/match/internal/spsa"
	"halftwist/cmd/internal/match/internal/standings"
	"halftwist/eval"
	"halftwist/internal/safefile"
	"halftwist/position"
	"halftwist/variants"
)

// ErrStopped is wrapped by the error of a match that ended early, by an interrupt,
// an engine's breakdown or -strict. Its standings were printed, and it can be resumed.
var ErrStopped = errors.New("the match is unfinished")

// Options say where a match reports, and how it runs halftwist.
type Options struct {
	// Stdin is what a tune reads for "-params -".
	Stdin io.Reader
	// Stdout gets results and Stderr warnings. Nil discards them.
	Stdout, Stderr io.Writer
	// Progress, if set, is shown a short line now and then, and an empty one
	// before anything is written to Stdout or Stderr.
	Progress func(line string)
	// Self is the program of an engine that names none.
	Self string
}

// narrator words what a match or a tune prints. All but Brief give whole lines, or none.
type narrator interface {
	Started(fixture settings.Fixture) string
	Finished(fixture settings.Fixture, game *referee.Game) string
	Interim() string
	Final(complete bool) string
	// Brief is for the progress line.
	Brief() string
}

// runner is a match in progress.
type runner struct {
	match   *settings.Match
	console *console
	self    string
	began   time.Time
	seed    uint64
	prober  eval.Prober
	// builds and books are each engine's. A book may be nil.
	builds []*build
	books  []*variants.Library
	// processors holds each worker's own, under -use-affinity.
	processors [][]int

	// dealing guards the choice of the next game.
	dealing  sync.Mutex
	openings openings.Supply
	dealt    int
	resumed  map[int]bool
	last     *assignment

	// scoring guards the results.
	scoring  sync.Mutex
	table    *standings.Table
	tuning   *tuning // nil in a match
	narrator narrator
	archive  *archive.Writer
	decided  bool
	// config is nil unless one is saved. score holds the first engine's share of each
	// game up to the first that is missing, and shares those of later ones, by number.
	config *safefile.File
	score  []position.Share
	shares map[int]position.Share
}

// Run plays the match that args describe. Ending ctx abandons the games in
// progress. No engine is left running when it returns.
func Run(ctx context.Context, args []string, options Options) error {
	if len(args) == 1 && strings.TrimLeft(args[0], "-") == "engines" {
		names, err := settings.ConfiguredEngines()
		for _, name := range names {
			fmt.Fprintln(cmp.Or(options.Stdout, io.Discard), name)
		}
		return err
	}
	match, err := settings.Parse(args)
	if err == nil {
		err = standings.CheckFormat(match.ResultFormat)
	}
	if err != nil {
		return fmt.Errorf("%w (see \"halftwist match --help\")", err)
	}
	return run(ctx, match, options)
}

func run(ctx context.Context, match *settings.Match, options Options) (err error) {
	playing, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	r := &runner{match: match, self: options.Self, table: standings.New(match), resumed: map[int]bool{}, shares: map[int]position.Share{}}
	r.console = &console{options: options, match: match, stop: stop}
	// Whatever else fails after the console has stopped the match is only its echo.
	defer func() { err = errors.Join(cmp.Or(r.console.err(), err), r.closeFiles()) }()
	r.console.warn(match.Warnings...)
	for i := range match.Engines {
		r.builds = append(r.builds, findBuild(&match.Engines[i], r.engineConfig(i)))
	}
	library, err := r.openTables()
	defer func() { _ = library.Close() }() // it was only read
	defer r.closeBooks()
	if err := cmp.Or(err, r.checkFiles(), r.shareProcessors(), r.openBooks()); err != nil {
		return err
	}
	first := r.newWorker(playing, 0)
	defer first.close()
	if err := r.prepare(first); err != nil {
		return err
	}
	r.announce()
	r.play(playing, stop, first)
	return errors.Join(r.conclude(ctx, context.Cause(playing)), r.saveConfig())
}

// prepare makes every check that can refuse the match, and only then touches its files.
func (r *runner) prepare(first *worker) (err error) {
	// A new match claims its PGN file late, since others that would share it must wait.
	claim := sync.OnceValue(func() (err error) {
		r.archive, err = archive.Claim(r.match)
		return err
	})
	run, saved, err := r.findRun(claim)
	if err != nil {
		return err
	}
	r.seed = run.Seed
	for _, step := range []func() error{
		func() error { return r.takeUp(saved) },
		r.console.claimFiles,
		r.claimConfig,
		func() error { return r.loadOpenings(first.ctx) },
		first.auditionEngines,
		func() error { return r.checkBuilds(saved) },
		claim,
	} {
		if err := cmp.Or(step(), first.ctx.Err()); err != nil {
			return err
		}
	}
	warnings, err := r.archive.Begin(run, r.digests())
	if err != nil {
		return err
	}
	r.console.warn(warnings...)
	if err := r.console.beginFiles(); err != nil || r.tuning == nil {
		return err
	}
	return first.findInert()
}

func (r *runner) closeFiles() (err error) {
	if r.archive != nil {
		err = r.archive.Close()
	}
	if r.config != nil {
		err = errors.Join(err, r.config.Close())
	}
	return errors.Join(err, r.console.close())
}

// findRun starts a new run, or finds the one to be resumed and its games.
func (r *runner) findRun(claim func() error) (archive.Run, []archive.Saved, error) {
	book, err := openings.Checksum(r.match.Book.File)
	if err != nil {
		return archive.Run{}, nil, err
	}
	run := archive.Run{Fingerprint: r.match.Fingerprint(book), Seed: uint64(rand.Uint32()), Started: time.Now().UnixNano()}
	run.Seed = *cmp.Or(r.match.Seed, &run.Seed)
	if !r.match.Resume {
		return run, nil, nil
	}
	if err := claim(); err != nil {
		return run, nil, err
	}
	history, err := archive.Recover(r.match, run.Fingerprint)
	if err != nil {
		return run, nil, err
	}
	r.console.warn(history.Warnings...)
	if len(history.Games) > 0 {
		run = history.Run
	}
	return run, history.Games, nil
}

// takeUp starts the scoring, with the games that a config carries over and those saved.
func (r *runner) takeUp(saved []archive.Saved) error {
	r.narrator = standings.Commentary{Table: r.table}
	if r.match.Tune != nil {
		r.tuning = &tuning{spsa.New(r.match.Tune, r.match.Schedule.Openings(), r.seed), r.match, r.table}
		r.narrator = r.tuning
	}
	for i, share := range r.match.Config.Carried {
		fixture, scheduled := r.match.Schedule.Fixture(i + 1)
		if !scheduled {
			return fmt.Errorf("-config: its score has %d games, which is past the end of this match: raise -rounds", len(r.match.Config.Carried))
		}
		r.count(fixture, archive.Saved{Verdict: referee.Verdict{Ending: referee.Carried, White: turned(fixture, share)}})
		r.resumed[fixture.Number] = true
	}
	for _, game := range saved {
		fixture, scheduled := r.match.Schedule.Fixture(game.Number)
		if !scheduled {
			return fmt.Errorf("%s has game %d already, which is past the end of this match: raise -rounds", r.match.PGN.File, game.Number)
		}
		if !r.resumed[game.Number] {
			r.count(fixture, game)
			r.resumed[game.Number] = true
		}
	}
	return nil
}

func (r *runner) loadOpenings(ctx context.Context) error {
	r.console.progress("reading the openings")
	supply, warnings, err := openings.New(ctx, r.match, r.seed)
	r.console.progress("")
	r.console.warn(warnings...)
	r.openings = supply
	return err
}

func (r *runner) announce() {
	r.began = time.Now()
	games := r.match.Schedule.Total()
	r.console.printf("Playing %d %s of %s with -srand %d, saved in %s\n",
		games, english.PluralWord(games, "game", ""), r.match.Variant.Name, r.seed, r.match.PGN.File)
	if r.tuning != nil {
		r.console.printf("%s", r.tuning.Heading())
	}
	if r.match.Resume || len(r.resumed) > 0 {
		r.console.printf("Resuming after %d finished games\n", len(r.resumed))
	}
}

// conclude prints the final standings. cause is what stopped the games, if anything.
func (r *runner) conclude(ctx context.Context, cause error) error {
	r.console.progress("")
	complete := r.decided || r.table.Games() == r.match.Schedule.Total()
	r.console.printf("%s", r.narrator.Final(complete))
	switch {
	case complete && r.tuning != nil:
		return nil // the values stay last, for scripts
	case complete:
		r.console.printf("Total Time: %s (hours:minutes:seconds)\n", archive.FormatDuration(time.Since(r.began)))
		return nil
	case ctx.Err() != nil && r.config != nil:
		return fmt.Errorf("%w: interrupted after %d games; to go on, use -config file=%s", ErrStopped, r.table.Games(), r.match.Config.File)
	case ctx.Err() != nil:
		return fmt.Errorf("%w: interrupted after %d games; add -resume to go on", ErrStopped, r.table.Games())
	}
	return cause
}
