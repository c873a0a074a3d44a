package main

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"time"

	"halftwist/cmd/internal/external"
	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/review"
	"halftwist/search"
)

const reviewAbout = `Usage: halftwist review [FLAGS] FILE...

Annotate every game of some PGN files, in any variant: an evaluation for each move, and
for a bad one ?!, ? or ??, the reason, the better line and the refutation. The files'
own notes stay. FILE may be - for standard input, and is never changed.

The games go to standard output and the summary to standard error. With --out, the
summary goes to standard output. Each game is written as soon as it is done. A
faulty game is named and left out, and makes the exit status 2.`

// reviewFlags is what the command line of "halftwist review" asks for.
type reviewFlags struct {
	limits             search.Limits
	threads            int
	tables             game.LibraryFiles
	openEngine         func() (*external.Program, error)
	player             string
	files              []string
	out, json, puzzles string
	force              bool
}

func parseReviewFlags(con console, args []string) (f reviewFlags, err error) {
	const defaultNodes, mostMoveTime = 200_000, 1_000_000_000
	flags := con.newFlags("review", reviewAbout,
		"halftwist review --out reviewed.pgn games.pgn",
		"halftwist review --player Ann --puzzles ann.epd --out reviewed.pgn may.pgn june.pgn",
		"halftwist review --engine stockfish --movetime 2000 game.pgn > reviewed.pgn")
	flags.Uint64Var(&f.limits.Nodes, "nodes", defaultNodes, "nodes a position")
	moveTime := flags.Int("movetime", 0, "`milliseconds` a position, in place of --nodes")
	flags.IntVar(&f.threads, "threads", runtime.GOMAXPROCS(0), "positions to search at once")
	flags.StringVar(&f.tables.Syzygy, "syzygy", "", "`folders` of Syzygy tables, listed as in the PATH")
	flags.StringVar(&f.tables.MobiusTables, "mobius-tables", "", "the `folder` that \"halftwist tables\" filled")
	f.openEngine = engineFlags(flags, "review with this UCI engine's `command`")
	flags.StringVar(&f.player, "player", "", "sum up the habits of the player of this `name`")
	flags.StringVar(&f.out, "out", "", "the `file` to write the games to")
	flags.StringVar(&f.json, "json", "", "the `file` to write the habits to")
	flags.StringVar(&f.puzzles, "puzzles", "", "the EPD `file` to write puzzles to, made from the mistakes")
	flags.BoolVar(&f.force, "force", false, "replace those files if they exist")
	if err := parseFlags(flags, args, math.MaxInt); err != nil {
		return f, err
	}
	f.files = flags.Args()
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
	case flags.Changed("player") && strings.TrimSpace(f.player) == "":
		return f, errors.New("--player needs a name")
	case slices.Contains(f.files[slices.Index(f.files, "-")+1:], "-"):
		return f, errors.New("standard input can be read only once")
	case timed:
		f.limits = search.Limits{MoveTime: time.Duration(*moveTime) * time.Millisecond}
	}
	return f, nil
}

func runReview(con console, args []string) (err error) {
	flags, err := parseReviewFlags(con, args)
	if err != nil {
		return err
	}
	outputs, err := claimReviewOutputs(con, flags)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, outputs.close()) }()
	if err := checkReviewInputs(flags); err != nil {
		return err
	}
	library, err := game.OpenLibrary(flags.tables, func(text string) { fmt.Fprintln(con.stderr, "halftwist:", text) })
	if err != nil {
		return err
	}
	defer func() { _ = library.Close() }() // it was only read
	program, err := flags.openEngine()
	if err != nil {
		return err
	}
	defer program.Close()
	reviewer := review.New(game.EngineConfig{Program: program, Library: library}, flags.limits, flags.threads)
	defer reviewer.Close()

	ctx, stop := untilInterrupted()
	defer stop()
	run := newReviewRun(con, flags, reviewer, outputs)
	if program != nil {
		fmt.Fprintln(run.summary, "Engine:", program.Name())
	}
	if err := run.reviewFiles(ctx); err != nil {
		return err
	}
	return run.finish()
}
