package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"sync"
	"time"

	"halftwist/cmd/internal/match/internal/archive"
	"halftwist/cmd/internal/match/internal/openings"
	"halftwist/cmd/internal/match/internal/referee"
	"halftwist/cmd/internal/match/internal/settings"
	"halftwist/cmd/internal/match/internal/spsa"
	"halftwist/cmd/internal/match/internal/standings"
	"halftwist/eval"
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
	prober  eval.Prober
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
}

// Run plays the match that args describe. Ending ctx abandons the games in
// progress. No engine is left running when it returns.
func Run(ctx context.Context, args []string, options Options) error {
	match, err := settings.Parse(args)
	if err != nil {
		return fmt.Errorf("%w (see \"halftwist match --help\")", err)
	}
	return run(ctx, match, options)
}

func run(ctx context.Context, match *settings.Match, options Options) (err error) {
	playing, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	r := &runner{match: match, self: options.Self, table: standings.New(match), resumed: map[int]bool{}}
	r.console = &console{options: options, match: match, stop: stop}
	// Whatever else fails after the console has stopped the match is only its echo.
	defer func() { err = errors.Join(cmp.Or(r.console.err(), err), r.console.close()) }()
	claim := archive.NewClaim(match.PGN.File)
	defer claim.Release()
	r.console.warn(match.Warnings...)
	library, err := r.openTables()
	defer func() { _ = library.Close() }() // it was only read
	if err := cmp.Or(err, r.checkFiles(), r.shareProcessors()); err != nil {
		return err
	}

	run, err := r.takeUp(claim)
	if err != nil {
		return err
	}
	if err := r.console.openFiles(); err != nil {
		return err
	}
	if err := r.loadOpenings(playing, run.Seed); err != nil {
		return err
	}
	first := r.newWorker(playing, 0)
	defer first.close()
	if err := first.auditionEngines(); err != nil || playing.Err() != nil {
		return cmp.Or(err, playing.Err())
	}
	if r.archive, err = archive.Create(match, run, claim); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.archive.Close()) }()
	r.console.warn(r.archive.Warnings...)

	r.announce(run)
	r.play(playing, stop, first)
	return r.conclude(ctx, context.Cause(playing))
}

// takeUp starts the scoring of a new run, or of the one to be resumed.
func (r *runner) takeUp(claim *archive.Claim) (archive.Run, error) {
	run, saved, err := r.findRun(claim)
	if err != nil {
		return run, err
	}
	r.narrator = standings.Commentary{Table: r.table}
	if r.match.Tune != nil {
		r.tuning = &tuning{spsa.New(r.match.Tune, r.match.Schedule.Openings(), run.Seed), r.match, r.table}
		r.narrator = r.tuning
	}
	for _, game := range saved {
		fixture, scheduled := r.match.Schedule.Fixture(game.Number)
		if !scheduled {
			return run, fmt.Errorf("%s has game %d already, which is past the end of this match: raise -rounds", r.match.PGN.File, game.Number)
		}
		r.count(fixture, game)
		r.resumed[game.Number] = true
	}
	return run, nil
}

// findRun starts a new run, or finds the one to be resumed and its games.
func (r *runner) findRun(claim *archive.Claim) (archive.Run, []archive.Saved, error) {
	book, err := openings.Checksum(r.match.Book.File)
	if err != nil {
		return archive.Run{}, nil, err
	}
	run := archive.Run{Fingerprint: r.match.Fingerprint(book), Seed: uint64(rand.Uint32()), Started: time.Now().UnixNano()}
	run.Seed = *cmp.Or(r.match.Seed, &run.Seed)
	if !r.match.Resume {
		return run, nil, nil
	}
	history, err := archive.Recover(r.match, run.Fingerprint, claim)
	if err != nil {
		return run, nil, err
	}
	r.console.warn(history.Warnings...)
	if len(history.Games) > 0 {
		run = history.Run
	}
	return run, history.Games, nil
}

func (r *runner) loadOpenings(ctx context.Context, seed uint64) error {
	r.console.progress("reading the openings")
	supply, warnings, err := openings.New(ctx, r.match, seed)
	r.console.progress("")
	r.console.warn(warnings...)
	r.openings = supply
	return err
}

func (r *runner) announce(run archive.Run) {
	r.began = time.Now()
	r.console.printf("Playing %d games of %s with -srand %d, saved in %s\n",
		r.match.Schedule.Total(), r.match.Variant.Name, run.Seed, r.match.PGN.File)
	if r.tuning != nil {
		r.console.printf("%s", r.tuning.Heading())
	}
	if r.match.Resume {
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
	case ctx.Err() != nil:
		return fmt.Errorf("%w: interrupted after %d games; add -resume to go on", ErrStopped, r.table.Games())
	}
	return cause
}
