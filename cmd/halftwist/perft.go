package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/dustin/go-humanize"

	"halftwist/bench/perft"
	"halftwist/variants"
)

const perftAbout = `
Usage: halftwist perft [--variant V] [--fen F] [--divide] [--threads N] DEPTH
       halftwist perft [--variant V] --suite [FILE] [--max-depth N]

Count the leaves of the tree of legal moves, or check the counts of a suite whose
lines read "FEN ;D1 20 ;D2 400". Without a file, --suite checks the built-in
suite of the variant, or of every variant if none is named.`

// suiteInOperand is the value of a bare --suite: the file, if any, follows.
const suiteInOperand = "FILE"

func runPerft(con console, args []string) error {
	flags := con.newFlags("perft", perftAbout,
		"halftwist perft 5",
		`halftwist perft --divide --fen "4k3/8/8/8/8/8/8/4K2R w K - 0 1" 4`,
		"halftwist perft --variant mobius --threads 2 6",
		"halftwist perft --suite",
		"halftwist perft --variant chess960 --suite chess960.epd --max-depth 4")
	name := variantFlag(flags)
	fen := flags.String("fen", "", "the position (default: the start)")
	divide := flags.Bool("divide", false, "show the count below each first move")
	threads := flags.Int("threads", 1, "threads to count with")
	suite := flags.String("suite", "", "check a suite of known counts")
	flags.Lookup("suite").NoOptDefVal = suiteInOperand
	maxDepth := flags.Int("max-depth", perft.MaxDepth, "skip a suite's counts beyond this depth")
	if err := parseFlags(flags, args, 1); err != nil {
		return err
	}
	variant, err := variants.Lookup(*name)
	switch {
	case err != nil:
		return err
	case *threads < 1 || *maxDepth < 1:
		return errors.New("--threads and --max-depth must be at least 1")
	case !flags.Changed("suite") && flags.Changed("max-depth"):
		return errors.New("--max-depth goes with --suite")
	case !flags.Changed("suite"):
		if !flags.Changed("fen") || *fen == "startpos" {
			*fen = variant.Rules.StartFEN
		}
		return countLeaves(con, variant, *fen, flags.Arg(0), *threads, *divide)
	case flags.Changed("fen") || *divide:
		return errors.New("--fen and --divide do not go with --suite")
	case *suite != suiteInOperand && flags.NArg() > 0:
		return fmt.Errorf("unexpected argument %q", flags.Arg(0))
	}
	check := perftCheck{con: con, threads: *threads, maxDepth: *maxDepth}
	switch {
	case *suite != suiteInOperand || flags.NArg() > 0:
		return check.file(variant, cmp.Or(flags.Arg(0), *suite))
	case flags.Changed("variant"):
		return check.builtIn(variant.Name)
	}
	return check.builtIn(variants.Names()...)
}

func countLeaves(con console, variant *variants.Variant, fen, depthText string, threads int, divide bool) error {
	depth, err := strconv.Atoi(depthText)
	if err != nil {
		return fmt.Errorf(`perft needs a depth in plies, as in "halftwist perft 5", not %q`, depthText)
	}
	pos, notes, err := variant.Parse(fen)
	if err != nil {
		return fmt.Errorf("--fen: %w", err)
	}
	for _, note := range notes {
		fmt.Fprintln(con.stderr, "halftwist:", note)
	}
	start := time.Now()
	result, err := perft.Count(context.Background(), pos, perft.Options{Depth: depth, Threads: threads})
	if err != nil {
		return err
	}
	if divide {
		result.WriteDivided(con.stdout)
	} else {
		fmt.Fprintln(con.stdout, "Nodes searched:", result.Nodes)
	}
	if isTerminal(con.stderr) {
		fmt.Fprintln(con.stderr, describeSpeed(result.Nodes, time.Since(start)))
	}
	return nil
}

func describeSpeed(nodes uint64, elapsed time.Duration) string {
	perSecond := float64(nodes) / max(elapsed, time.Microsecond).Seconds()
	return fmt.Sprintf("%s nodes in %v, %s a second",
		humanize.Comma(int64(nodes)), elapsed.Round(time.Millisecond), humanize.Comma(int64(perSecond)))
}
