package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"time"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/review"
	"halftwist/cmd/internal/usage"
	"halftwist/internal/textfile"
	"halftwist/position/pgn"
	"halftwist/search"
	"halftwist/variants"
)

const reviewAbout = `Usage: halftwist review [FLAGS] FILE

Annotate every game of a PGN file, in any variant: an evaluation for each move, and
for a bad one ?!, ? or ??, a remark and the better line. The file's own notes stay.
FILE may be - for standard input, and is never changed.

The games go to standard output and the summary to standard error. With --out, the
summary goes to standard output. Each game is written as soon as it is done. A
faulty game is named and left out, and makes the exit status 2.`

// reviewFlags is what the command line of "halftwist review" asks for.
type reviewFlags struct {
	limits    search.Limits
	threads   int
	file, out string
}

func parseReviewFlags(con console, args []string) (f reviewFlags, err error) {
	const defaultNodes, mostMoveTime = 200_000, 1_000_000_000
	flags := con.newFlags("review", reviewAbout,
		"halftwist review --out reviewed.pgn games.pgn",
		"halftwist review --movetime 2000 --threads 4 game.pgn > reviewed.pgn")
	flags.Uint64Var(&f.limits.Nodes, "nodes", defaultNodes, "nodes a position")
	moveTime := flags.Int("movetime", 0, "`milliseconds` a position, in place of --nodes")
	flags.IntVar(&f.threads, "threads", runtime.GOMAXPROCS(0), "positions to search at once")
	flags.StringVar(&f.out, "out", "", "the `file` to write the games to")
	if err := parseFlags(flags, args, 1); err != nil {
		return f, err
	}
	switch timed := flags.Changed("movetime"); {
	case flags.NArg() == 0:
		return f, errors.New(`review needs a PGN file (see "halftwist review --help")`)
	case timed && flags.Changed("nodes"):
		return f, errors.New("give --nodes or --movetime, not both")
	case f.limits.Nodes == 0:
		return f, errors.New("--nodes 0 is out of range: it starts at 1")
	case timed && (*moveTime < 1 || *moveTime > mostMoveTime):
		return f, fmt.Errorf("--movetime %d is out of range: it is from 1 to %d", *moveTime, mostMoveTime)
	case f.threads < 1 || f.threads > search.MaxThreads:
		return f, fmt.Errorf("--threads %d is out of range: it is from 1 to %d", f.threads, search.MaxThreads)
	case timed:
		f.limits = search.Limits{MoveTime: time.Duration(*moveTime) * time.Millisecond}
	}
	f.file = flags.Arg(0)
	return f, nil
}

func runReview(con console, args []string) (err error) {
	flags, err := parseReviewFlags(con, args)
	if err != nil {
		return err
	}
	source, name := con.stdin, "standard input"
	if flags.file != "-" {
		file, err := textfile.Open(flags.file)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }() // it was only read
		source, name = file, flags.file
	}
	out, summary := &gameWriter{to: con.stdout}, con.stderr
	if flags.out != "" {
		file, openErr := os.OpenFile(flags.out, os.O_WRONLY|os.O_CREATE, 0o666)
		if openErr != nil {
			return openErr
		}
		defer func() { err = errors.Join(err, file.Close()) }()
		out, summary = &gameWriter{to: file, replaces: true}, con.stdout
	}
	if in, out := plainFile(source), plainFile(out.to); in != nil && out != nil && os.SameFile(in, out) {
		return fmt.Errorf("%s is both the input and the output: write the review to another file", name)
	}
	return reviewGames(con, flags, pgn.NewReader(source, name, variants.SetUp), name, out, summary)
}

func reviewGames(con console, flags reviewFlags, games *pgn.Reader, name string, out *gameWriter, summary io.Writer) error {
	ctx, stop := untilInterrupted()
	defer stop()
	progress := reviewProgress{con: con}
	defer progress.stop()
	written, faulty, stoppedAt := 0, 0, 0
	for done := range review.New(game.EngineConfig{}, flags.limits, flags.threads).File(ctx, games, progress.searched) {
		if done.Game != nil && done.Err != nil {
			if ctx.Err() == nil {
				return &textfile.Error{Name: name, Line: done.Game.Line, Err: done.Err}
			}
			stoppedAt = done.Game.Line
			break
		}
		err := progress.gameDone(func() error {
			if done.Game == nil {
				faulty++
				fmt.Fprintln(con.stderr, "Left out:", done.Err)
				return nil
			}
			if err := (pgn.Format{AsRead: true}).Write(out, done.Game); err != nil {
				return err
			}
			written++
			for _, warning := range done.Game.Warnings {
				fmt.Fprintln(con.stderr, "Warning:", warning)
			}
			printReview(summary, written+faulty, done)
			return nil
		})
		if err != nil {
			return fmt.Errorf("%s:%d: cannot save this game: %w; %s kept", name, done.Game.Line, err, gamesAre(written))
		}
	}
	switch {
	case ctx.Err() != nil:
		return unfinishedError{&textfile.Error{Name: name, Line: stoppedAt, Err: fmt.Errorf("interrupted; %s kept", gamesAre(written))}}
	case faulty > 0:
		return fmt.Errorf("%s: %s reviewed, and %s left out", name, gamesAre(written), gamesAre(faulty))
	case written == 0:
		return fmt.Errorf("%s: there is no game in this file", name)
	}
	return nil
}

// gameWriter is given a whole game at a time, and leaves no part of one in a file.
type gameWriter struct {
	to io.Writer
	// replaces is whether the file still has old contents, to drop when the first game is ready.
	replaces bool
}

func (w *gameWriter) Write(game []byte) (int, error) {
	info := plainFile(w.to)
	if info == nil {
		return w.to.Write(game)
	}
	file, size := usage.File(w.to), info.Size()
	if w.replaces {
		if err := file.Truncate(0); err != nil {
			return 0, err
		}
		w.replaces, size = false, 0
	}
	n, err := file.Write(game)
	if err != nil {
		_ = file.Truncate(size) // the failed write is the fault to report
	}
	return n, err
}

// plainFile describes a stream if it is a file on a disk, and otherwise returns nil.
func plainFile(stream any) os.FileInfo {
	if file := usage.File(stream); file != nil {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return info
		}
	}
	return nil
}
