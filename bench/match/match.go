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

	"halftwist/bench/match/internal/archive"
	"halftwist/bench/match/internal/openings"
	"halftwist/bench/match/internal/settings"
	"halftwist/bench/match/internal/standings"
)

// ErrStopped is wrapped by the error of a match that ended early, by an interrupt
// or an engine's breakdown. Its standings were printed, and it can be resumed.
var ErrStopped = errors.New("the match is unfinished")

// Options say where a match reports, and how it runs halftwist.
type Options struct {
	// Stdout gets results and Stderr warnings. Nil discards them.
	Stdout, Stderr io.Writer
	// Progress, if set, is shown a short line now and then, and an empty one
	// before anything is written to Stdout or Stderr.
	Progress func(line string)
	// Self is the program of an engine that names none.
	Self string
}

// runner is a match in progress.
type runner struct {
	match   *settings.Match
	console *console
	self    string
	began   time.Time

	// dealing guards the choice of the next game.
	dealing  sync.Mutex
	openings func(number int) (openings.Opening, error)
	dealt    int
	resumed  map[int]bool
	last     numberedOpening

	// scoring guards the results.
	scoring sync.Mutex
	table   *standings.Table
	archive *archive.Writer
	decided bool
}

type numberedOpening struct {
	number int
	openings.Opening
}

// Run plays the match that args describe. Ending ctx abandons the games in
// progress. No engine is left running when it returns.
func Run(ctx context.Context, args []string, options Options) (err error) {
	match, err := settings.Parse(args)
	if err != nil {
		return fmt.Errorf("%w (see \"halftwist match --help\")", err)
	}
	r := &runner{match: match, self: options.Self, table: standings.New(match), resumed: map[int]bool{}}
	if r.console, err = newConsole(options, match.Log); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.console.close()) }()
	r.console.warn(match.Warnings...)

	run, err := r.findRun()
	if err != nil {
		return err
	}
	if err := r.loadOpenings(ctx, run.Seed); err != nil {
		return err
	}
	playing, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	first := r.newWorker(playing, 0)
	defer first.close()
	if err := first.auditionEngines(); err != nil {
		return err
	}
	if r.archive, err = archive.Create(match, run); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.archive.Close()) }()

	r.announce(run)
	r.play(playing, stop, first)
	return r.conclude(ctx, context.Cause(playing))
}

// findRun starts a new run, or takes up the one to be resumed and counts its games.
func (r *runner) findRun() (archive.Run, error) {
	book, err := openings.Checksum(r.match.Book.File)
	if err != nil {
		return archive.Run{}, err
	}
	run := archive.Run{Fingerprint: r.match.Fingerprint(book), Seed: uint64(rand.Uint32()), Started: time.Now().UnixNano()}
	run.Seed = *cmp.Or(r.match.Seed, &run.Seed)
	if !r.match.Resume {
		return run, nil
	}
	history, err := archive.Recover(r.match, run.Fingerprint)
	if err != nil {
		return run, err
	}
	r.console.warn(history.Warnings...)
	for _, game := range history.Games {
		fixture, scheduled := r.match.Schedule.Fixture(game.Number)
		if !scheduled {
			return run, fmt.Errorf("%s has game %d already, which is past the end of this match: raise -rounds", r.match.PGN.File, game.Number)
		}
		r.table.Add(fixture, game.Verdict)
		r.resumed[game.Number], run = true, history.Run
	}
	return run, nil
}

func (r *runner) loadOpenings(ctx context.Context, seed uint64) error {
	source := r.match.Book
	if source.File == "" {
		random, err := openings.NewRandom(r.match.Variant, source.Plies, seed)
		r.openings = random.Opening
		return err
	}
	r.console.progress("reading " + source.File)
	book, err := openings.Load(ctx, r.match.Variant, source, r.match.Schedule.Openings(), seed)
	if err != nil {
		return err
	}
	r.console.progress("")
	r.console.warn(book.Warnings...)
	r.openings = book.Opening
	return nil
}

func (r *runner) announce(run archive.Run) {
	r.began = time.Now()
	r.console.printf("Playing %d games of %s with -srand %d, saved in %s\n",
		r.match.Schedule.Total(), r.match.Variant.Name, run.Seed, r.match.PGN.File)
	if r.match.Resume {
		r.console.printf("Resuming after %d finished games\n", len(r.resumed))
	}
}

// conclude prints the final standings. cause is what stopped the games, if anything.
func (r *runner) conclude(ctx context.Context, cause error) error {
	r.console.progress("")
	r.console.printf("%s", r.table.Report())
	switch {
	case r.decided || r.table.Games() == r.match.Schedule.Total():
		r.console.printf("%s\nTotal Time: %s (hours:minutes:seconds)\n", r.table.Conclusion(), archive.FormatDuration(time.Since(r.began)))
		return nil
	case ctx.Err() != nil:
		return fmt.Errorf("%w: interrupted after %d games; add -resume to go on", ErrStopped, r.table.Games())
	}
	return cause
}
