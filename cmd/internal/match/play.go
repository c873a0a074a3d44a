package match

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize"

	"halftwist/cmd/internal/match/internal/archive"
	"halftwist/cmd/internal/match/internal/referee"
	"halftwist/cmd/internal/match/internal/settings"
	"halftwist/cmd/internal/match/internal/stats"
	"halftwist/internal/opening"
	"halftwist/position"
)

var errDecided = errors.New("the test has its verdict")

// play runs the workers until the games run out or one of them calls stop.
func (r *runner) play(ctx context.Context, stop context.CancelCauseFunc, first *worker) {
	if r.decided = r.table.Verdict() != stats.Undecided; r.decided {
		return
	}
	var workers sync.WaitGroup
	for id := range r.match.Concurrency {
		w := first
		if id > 0 {
			w = r.newWorker(ctx, id)
		}
		workers.Go(func() {
			defer w.close()
			if err := w.playGames(); err != nil {
				stop(err)
			}
		})
	}
	finished := make(chan struct{})
	go func() {
		workers.Wait()
		close(finished)
	}()
	for ticks := time.Tick(time.Second / 2); ; {
		select {
		case <-finished:
			return
		case <-ticks:
			r.showProgress()
		}
	}
}

// assignment is a game for a worker to play.
type assignment struct {
	settings.Fixture
	opening opening.Opening
	tuned   [2][]settings.Option
}

// deal hands out the next game that has not been played, or nil.
func (r *runner) deal() (*assignment, error) {
	r.dealing.Lock()
	defer r.dealing.Unlock()
	var fixture settings.Fixture
	for found := false; !found; {
		if r.dealt == r.match.Schedule.LastNumber() {
			return nil, nil
		}
		r.dealt++
		fixture, found = r.match.Schedule.Fixture(r.dealt)
		found = found && !r.resumed[r.dealt]
	}
	if r.last == nil || r.last.Opening != fixture.Opening {
		next, err := r.openings(fixture.Opening)
		if err != nil {
			return nil, err
		}
		r.last = &assignment{fixture, next, r.trial(fixture)}
	}
	return &assignment{fixture, opening.Opening{Start: r.last.opening.Start.Clone(), Moves: r.last.opening.Moves}, r.last.tuned}, nil
}

// trial returns the options that each engine of a tune takes for a pair of games.
func (r *runner) trial(fixture settings.Fixture) (options [2][]settings.Option) {
	if r.tuning == nil {
		return options
	}
	r.scoring.Lock()
	defer r.scoring.Unlock()
	return r.tuning.options(fixture)
}

// count takes a result, and reports whether it completes a trial.
func (r *runner) count(fixture settings.Fixture, game archive.Saved) bool {
	if r.tuning != nil {
		r.tuning.Add(fixture.Number, turned(fixture, game.White), game.TunePairs)
	}
	if r.match.Config.File != "" && len(r.match.Engines) == 2 {
		r.shares[fixture.Number] = turned(fixture, game.White)
	}
	return r.table.Add(fixture, game.Verdict, game.Moves)
}

// turned makes White's share the first engine's, or the reverse.
func turned(fixture settings.Fixture, share position.Share) position.Share {
	if fixture.Players[position.White] != 0 {
		return share.Other()
	}
	return share
}

// record saves a game and counts it. An error means that the match must stop.
func (r *runner) record(task *assignment, game *referee.Game) error {
	r.scoring.Lock()
	defer r.scoring.Unlock()
	if r.decided {
		return errDecided // a sequential test ends at its bound
	}
	saved, err := r.archive.Save(task.Fixture, game)
	if err != nil {
		return err
	}
	if r.match.PGN.CRC {
		r.console.printf("File %s has CRC32: %#x\n", r.match.PGN.File, r.archive.CRC())
	}
	completesTrial := r.count(task.Fixture, saved)
	if every := r.match.Config.SaveEvery; every > 0 && r.table.Games()%every == 0 {
		if err := r.saveConfig(); err != nil {
			return err
		}
	}
	r.console.printf("%s", r.narrator.Finished(task.Fixture, game))
	r.warnOfSlips(task, game)
	r.decided = completesTrial && r.table.Verdict() != stats.Undecided
	switch every := r.match.ReportEvery; {
	case r.decided:
		return errDecided
	case r.table.Games() == r.match.Schedule.Total():
	case game.Ending.IsBreakdown() && !r.match.Recover:
		return fmt.Errorf("%w: %s lost game %d by a %s; add -recover to play on after that, and -resume to keep the games so far",
			ErrStopped, r.name(task, game.Culprit), task.Number, strings.TrimPrefix(string(game.Ending), "output "))
	case completesTrial && every > 0 && r.table.Trials()%every == 0:
		r.console.printf("%s", r.narrator.Interim())
	}
	return nil
}

func (r *runner) name(task *assignment, side position.Color) string {
	return r.match.Engines[task.Players[side]].Name
}

func (r *runner) showProgress() {
	r.scoring.Lock()
	defer r.scoring.Unlock()
	done, total := r.table.Games(), r.match.Schedule.Total()
	line := fmt.Sprintf("%s/%s games", humanize.Comma(int64(done)), humanize.Comma(int64(total)))
	if played := done - len(r.resumed); played > 0 {
		line += ", " + timeLeft(time.Since(r.began).Seconds()*float64(total-done)/float64(played), r.match.SPRT != nil)
	}
	r.console.progress(line + ", " + r.narrator.Brief())
}

func timeLeft(seconds float64, mayEndSooner bool) string {
	const day = 24 * 60 * 60
	text := humanize.Comma(int64(seconds/day)) + " days left"
	if seconds < 3*day {
		text = (time.Duration(seconds) * time.Second).String() + " left"
	}
	if mayEndSooner {
		return "≤" + text
	}
	return text
}
