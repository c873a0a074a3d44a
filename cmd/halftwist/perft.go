package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/pflag"

	"halftwist/bench/perft"
	"halftwist/position"
	"halftwist/uci/client"
	"halftwist/variants"
)

const perftAbout = `
Usage: halftwist perft [--variant V] [--fen F] [--moves M] [--divide] [--engine CMD] DEPTH
       halftwist perft [--variant V] --suite [FILE] [--max-depth N] [--engine CMD]

Count the leaves of the tree of legal moves, or check the counts of a suite whose
lines read "FEN ;D1 20 ;D2 400". Without a file, --suite checks the built-in
suite of the variant, or of every variant if none is named.

With --engine, compare another engine's "go perft" with ours, and descend to the
first position and move where they differ. A difference gives exit status 1.`

// suiteInOperand is the value of a bare --suite: the file, if any, follows.
const suiteInOperand = "FILE"

// perftFlags is what the command line of "halftwist perft" asks for.
type perftFlags struct {
	*pflag.FlagSet
	variant                   *variants.Variant
	fen, moves, suite, engine string
	divide                    bool
	threads, maxDepth         int
}

func parsePerftFlags(con console, args []string) (f perftFlags, err error) {
	f.FlagSet = con.newFlags("perft", perftAbout,
		"halftwist perft 5",
		`halftwist perft --divide --fen "4k3/8/8/8/8/8/8/4K2R w K - 0 1" 4`,
		`halftwist perft --engine ./mine --moves "e2e4 a7a6 e4e5" 4`,
		"halftwist perft --variant mobius --threads 2 6",
		"halftwist perft --suite",
		"halftwist perft --variant chess960 --suite chess960.epd --max-depth 4")
	name := variantFlag(f.FlagSet)
	f.StringVar(&f.fen, "fen", "", "the position (default: the start)")
	f.StringVar(&f.moves, "moves", "", "`moves` to play from it first, in quotes")
	f.BoolVar(&f.divide, "divide", false, "show the count below each first move")
	f.StringVar(&f.engine, "engine", "", "the `command` of a UCI engine to compare, with any arguments")
	f.IntVar(&f.threads, "threads", 1, "threads to count with")
	f.StringVar(&f.suite, "suite", "", "check a suite of known counts")
	f.Lookup("suite").NoOptDefVal = suiteInOperand
	f.IntVar(&f.maxDepth, "max-depth", perft.MaxDepth, "skip a suite's counts beyond this depth")
	if err := parseFlags(f.FlagSet, args, 1); err != nil {
		return f, err
	}
	switch f.variant, err = variants.Lookup(*name); {
	case err != nil:
	case f.threads < 1 || f.maxDepth < 1:
		err = errors.New("--threads and --max-depth must be at least 1")
	case !f.Changed("suite") && f.Changed("max-depth"):
		err = errors.New("--max-depth goes with --suite")
	case f.Changed("suite") && (f.Changed("fen") || f.Changed("moves") || f.divide):
		err = errors.New("--fen, --moves and --divide do not go with --suite")
	case f.Changed("suite") && f.suite != suiteInOperand && f.NArg() > 0:
		err = fmt.Errorf("unexpected argument %q", f.Arg(0))
	case !f.Changed("fen") || f.fen == "startpos":
		f.fen = f.variant.Rules.StartFEN
	}
	return f, err
}

func runPerft(con console, args []string) error {
	flags, err := parsePerftFlags(con, args)
	if err != nil {
		return err
	}
	counter := leafCounter{ctx: context.Background(), threads: flags.threads}
	if flags.Changed("engine") {
		// The engine has a process group of its own, which Ctrl-C does not reach.
		ctx, stop := untilInterrupted()
		defer stop()
		if counter.engine, err = client.Start(ctx, client.Config{Command: flags.engine}); err != nil {
			return fmt.Errorf("cannot start the engine: %w", err)
		}
		defer counter.engine.Close()
		if err := counter.engine.SetVariant(flags.variant.Name); err != nil {
			return err
		}
		counter.ctx = ctx
	}
	check := perftCheck{leafCounter: counter, con: con, maxDepth: flags.maxDepth}
	switch {
	case !flags.Changed("suite"):
		return countLeaves(con, flags, counter)
	case flags.suite != suiteInOperand || flags.NArg() > 0:
		return check.file(flags.variant, cmp.Or(flags.Arg(0), flags.suite))
	case flags.Changed("variant") || flags.Changed("engine"):
		return check.builtIn(flags.variant.Name)
	}
	return check.builtIn(variants.Names()...)
}

// leafCounter counts leaves, and has the engine count them too if there is one.
type leafCounter struct {
	ctx     context.Context
	threads int
	engine  *client.Engine
}

func (c leafCounter) count(game *position.Game, depth int) (result perft.Result, difference string, err error) {
	options := perft.Options{Depth: depth, Threads: c.threads}
	if c.engine == nil || depth == 0 {
		result, err = perft.Count(c.ctx, game.Position(), options)
		return result, "", err
	}
	result, difference, err = perft.Compare(c.ctx, c.engine, game, options)
	if _, isFault := errors.AsType[*client.FaultError](err); isFault {
		err = unfinishedError{err}
	} else if err != nil && c.ctx.Err() != nil {
		err = unfinishedError{errors.New("interrupted")}
	}
	return result, difference, err
}

func countLeaves(con console, flags perftFlags, counter leafCounter) error {
	depth, err := strconv.Atoi(flags.Arg(0))
	if err != nil {
		return fmt.Errorf(`perft needs a depth in plies, as in "halftwist perft 5", not %q`, flags.Arg(0))
	}
	game, err := flags.setUp(con)
	if err != nil {
		return err
	}
	start := time.Now()
	result, difference, err := counter.count(game, depth)
	switch {
	case err != nil:
		return err
	case difference != "":
		fmt.Fprintln(con.stdout, difference)
		return fmt.Errorf("%w: the engine's counts differ from ours", errCheckFailed)
	case counter.engine != nil:
		fmt.Fprintln(con.stdout, "The engine agrees, move by move, to depth", depth)
	}
	if flags.divide {
		result.WriteDivided(con.stdout)
	} else {
		fmt.Fprintln(con.stdout, "Nodes searched:", result.Nodes)
	}
	if counter.engine == nil && isTerminal(con.stderr) {
		fmt.Fprintln(con.stderr, describeSpeed(result.Nodes, time.Since(start)))
	}
	return nil
}

func (f perftFlags) setUp(con console) (*position.Game, error) {
	pos, notes, err := f.variant.Parse(f.fen)
	if err != nil {
		return nil, fmt.Errorf("--fen: %w", err)
	}
	for _, note := range notes {
		fmt.Fprintln(con.stderr, "halftwist:", note)
	}
	game := position.NewGame(pos)
	for i, text := range strings.Fields(strings.ReplaceAll(f.moves, ",", " ")) {
		if _, err := game.PlayText(text); err != nil {
			return nil, fmt.Errorf("--moves: move %d, %.40q: %w", i+1, text, err)
		}
	}
	return game, nil
}

func describeSpeed(nodes uint64, elapsed time.Duration) string {
	perSecond := float64(nodes) / max(elapsed, time.Microsecond).Seconds()
	return fmt.Sprintf("%s nodes in %v, %s a second",
		humanize.Comma(int64(nodes)), elapsed.Round(time.Millisecond), humanize.Comma(int64(perSecond)))
}
