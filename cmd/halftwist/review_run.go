package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
	"golang.org/x/sync/errgroup"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/habits"
	"halftwist/cmd/internal/practice"
	"halftwist/cmd/internal/review"
	"halftwist/internal/safefile"
	"halftwist/internal/textfile"
	"halftwist/position/pgn"
	"halftwist/variants"
)

// reviewRun takes games through a review, and on to all that is made of them.
type reviewRun struct {
	con            console
	flags          reviewFlags
	reviewer       review.Reviewer
	outputs        reviewOutputs
	games, summary io.Writer
	progress       reviewProgress
	// habits and puzzles are nil unless they were asked for.
	habits  *habits.Collector
	puzzles *practice.Writer
	// Games are reviewed, or kept as they were when the engine fails, or left out.
	reviewed, unreviewed, faulty int
	// empty names the files without a game.
	empty []string
}

func newReviewRun(con console, flags reviewFlags, reviewer review.Reviewer, outputs reviewOutputs) *reviewRun {
	r := &reviewRun{
		con: con, flags: flags, reviewer: reviewer, outputs: outputs,
		games: wholeGames{con.stdout}, summary: con.stderr, progress: reviewProgress{con: con},
	}
	if outputs.games != nil {
		r.games, r.summary = outputs.games, con.stdout
	}
	if flags.player != "" || outputs.json != nil {
		r.habits = habits.NewCollector(flags.player)
	}
	if outputs.puzzles != nil {
		r.puzzles = practice.NewWriter(outputs.puzzles)
	}
	return r
}

func inputName(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}

func (r *reviewRun) count() int { return r.reviewed + r.unreviewed + r.faulty }

// kept says what a run that stops early leaves behind.
func (r *reviewRun) kept() string {
	if r.flags.force && r.outputs.games != nil {
		return "no file is replaced"
	}
	return gamesAre(r.reviewed+r.unreviewed) + " kept"
}

func (r *reviewRun) reviewFiles(ctx context.Context) error {
	defer r.progress.stop()
	for _, path := range r.flags.files {
		before := r.count()
		if err := r.reviewFile(ctx, path); err != nil {
			return err
		}
		if r.count() == before {
			r.empty = append(r.empty, inputName(path))
		}
	}
	return nil
}

func (r *reviewRun) reviewFile(ctx context.Context, path string) error {
	source, name := r.con.stdin, inputName(path)
	if path != "-" {
		file, err := textfile.Open(path)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }() // it was only read
		source = file
	}
	stoppedAt := 0
	for done := range r.reviewer.File(ctx, pgn.NewReader(source, name, variants.SetUp), r.progress.searched) {
		if done.Game != nil && done.Err != nil && ctx.Err() != nil {
			stoppedAt = done.Game.Line
			break
		}
		if err := r.progress.gameDone(func() error { return r.save(name, done) }); err != nil {
			return fmt.Errorf("%s:%d: cannot save this game: %w; %s", name, done.Game.Line, err, r.kept())
		}
		if done.Err != nil {
			continue
		}
		if err := r.learn(ctx, done); err != nil && ctx.Err() == nil {
			return &textfile.Error{Name: name, Line: done.Game.Line, Err: fmt.Errorf("%w; %s", err, r.kept())}
		}
	}
	if ctx.Err() != nil {
		return unfinishedError{&textfile.Error{Name: name, Line: stoppedAt, Err: errors.New("interrupted; " + r.kept())}}
	}
	return nil
}

// save writes a game and tells of it.
func (r *reviewRun) save(name string, done review.Reviewed) error {
	if done.Game == nil {
		r.faulty++
		fmt.Fprintln(r.con.stderr, "Left out:", done.Err)
		return nil
	}
	if err := (pgn.Format{AsRead: true}).Write(r.games, done.Game); err != nil {
		return err
	}
	for _, warning := range done.Game.Warnings {
		fmt.Fprintln(r.con.stderr, "Warning:", warning)
	}
	if done.Err != nil {
		r.unreviewed++
		fmt.Fprintln(r.con.stderr, "Kept without a review:", &textfile.Error{Name: name, Line: done.Game.Line, Err: done.Err})
	} else if r.reviewed++; r.flags.player == "" {
		printReview(r.summary, r.count(), done)
	}
	return nil
}

// learn adds a game to the habits and the puzzles.
func (r *reviewRun) learn(ctx context.Context, done review.Reviewed) error {
	if r.habits == nil && r.puzzles == nil {
		return nil
	}
	digest, err := habits.DigestOf(done.Game, done.Report)
	if err != nil {
		return err
	}
	if r.habits != nil {
		r.habits.Add(digest)
	}
	if r.puzzles == nil {
		return nil
	}
	slips := digest.Slips(r.flags.player)
	made := make([][]practice.Puzzle, len(slips))
	var group errgroup.Group
	for i := range slips {
		group.Go(func() error {
			return r.reviewer.Borrow(ctx, func(engine *game.Engine) (err error) {
				made[i], err = practice.Make(ctx, engine, slips[i:i+1], r.flags.limits)
				return err
			})
		})
	}
	if err := group.Wait(); err != nil && ctx.Err() == nil {
		r.progress.note("Warning: a puzzle was passed over:", err)
	}
	return r.puzzles.Write(slices.Concat(made...))
}

// finish reports on all the games, and puts the new files in the place of any old ones.
func (r *reviewRun) finish() error {
	shortfall := r.shortfall()
	// A pipe may be reading the very file that is to be replaced.
	if r.reviewed == 0 || r.faulty > 0 && r.flags.force && r.outputs.games != nil && slices.Contains(r.flags.files, "-") {
		if r.flags.force {
			return fmt.Errorf("%w; no file is replaced", shortfall)
		}
		return shortfall
	}
	if err := r.reportHabits(); err != nil {
		return fmt.Errorf("%w; %s", err, r.kept())
	}
	if err := r.outputs.each((*safefile.File).Commit); err != nil {
		return err
	}
	if r.puzzles != nil {
		fmt.Fprintf(r.summary, "%s written to %s", english.Plural(r.puzzles.Count(), "puzzle", ""), r.flags.puzzles)
		if r.puzzles.Count() > 0 {
			fmt.Fprintf(r.summary, `; practise with "halftwist practice %s"`, r.flags.puzzles)
		}
		fmt.Fprintln(r.summary)
	}
	return shortfall
}

func (r *reviewRun) reportHabits() error {
	if r.habits == nil {
		return nil
	}
	report, err := r.habits.Report()
	if err == nil && r.flags.player != "" {
		err = report.WriteText(r.summary)
	}
	if err != nil || r.outputs.json == nil {
		return err
	}
	encoder := json.NewEncoder(r.outputs.json)
	encoder.SetIndent("", "  ")
	return encoder.Encode(report)
}

// shortfall is nil if every file had games, and every game was reviewed.
func (r *reviewRun) shortfall() (err error) {
	for _, name := range r.empty {
		err = errors.Join(err, fmt.Errorf("%s: there is no game in this file", name))
	}
	if r.reviewed == r.count() {
		return err
	}
	counts := []string{gamesAre(r.reviewed) + " reviewed"}
	if r.unreviewed > 0 {
		counts = append(counts, gamesAre(r.unreviewed)+" kept without a review")
	}
	if r.faulty > 0 {
		counts = append(counts, gamesAre(r.faulty)+" left out")
	}
	return errors.Join(err, errors.New(strings.Join(counts, ", and ")))
}
