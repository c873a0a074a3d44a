package match

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize"

	"halftwist/bench/match/internal/openings"
	"halftwist/bench/match/internal/referee"
	"halftwist/bench/match/internal/settings"
	"halftwist/bench/match/internal/stats"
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

// deal hands out the next game that has not been played, if there is one.
func (r *runner) deal() (fixture settings.Fixture, opening openings.Opening, found bool, err error) {
	r.dealing.Lock()
	defer r.dealing.Unlock()
	for !found {
		if r.dealt == r.match.Schedule.LastNumber() {
			return fixture, opening, false, nil
		}
		r.dealt++
		fixture, found = r.match.Schedule.Fixture(r.dealt)
		found = found && !r.resumed[r.dealt]
	}
	if r.last.Start == nil || r.last.number != fixture.Opening {
		if opening, err = r.openings(fixture.Opening); err != nil {
			return fixture, opening, false, err
		}
		r.last = numberedOpening{fixture.Opening, opening}
	}
	return fixture, openings.Opening{Start: r.last.Start.Clone(), Moves: r.last.Moves}, true, nil
}

// record saves a game and counts it. An error means that the match must stop.
func (r *runner) record(fixture settings.Fixture, game *referee.Game) error {
	r.scoring.Lock()
	defer r.scoring.Unlock()
	if r.decided {
		return errDecided // a sequential test ends at its bound
	}
	if err := r.archive.Save(fixture, game); err != nil {
		return err
	}
	name := func(side position.Color) string { return r.match.Engines[fixture.Players[side]].Name }
	r.console.printf("Finished game %d (%s vs %s): %s {%s}\n",
		fixture.Number, name(position.White), name(position.Black), game.Result(), game.Reason)
	if game.Fault != nil && game.Fault.Stderr != "" {
		r.console.warn(fmt.Sprintf("%s last wrote to its standard error:\n    %s",
			name(game.Culprit), strings.ReplaceAll(game.Fault.Stderr, "\n", "\n    ")))
	}
	completesTrial := r.table.Add(fixture, game.Verdict)
	r.decided = completesTrial && r.table.Verdict() != stats.Undecided
	switch every := r.match.ReportEvery; {
	case r.decided:
		return errDecided
	case r.table.Games() == r.match.Schedule.Total():
	case game.Ending.IsBreakdown() && !r.match.Recover:
		return fmt.Errorf("%w: %s lost game %d by a %s; add -recover to play on after that, and -resume to keep the games so far",
			ErrStopped, name(game.Culprit), fixture.Number, strings.TrimPrefix(string(game.Ending), "output "))
	case completesTrial && every > 0 && r.table.Trials()%every == 0:
		r.console.printf("%s", r.table.Report())
	}
	return nil
}

func (r *runner) showProgress() {
	r.scoring.Lock()
	defer r.scoring.Unlock()
	done, total := r.table.Games(), r.match.Schedule.Total()
	line := fmt.Sprintf("%s/%s games, %s", humanize.Comma(int64(done)), humanize.Comma(int64(total)), r.table.Brief())
	if played := done - len(r.resumed); played > 0 {
		line += ", " + timeLeft(time.Since(r.began).Seconds()*float64(total-done)/float64(played), r.match.SPRT != nil)
	}
	r.console.progress(line)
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
