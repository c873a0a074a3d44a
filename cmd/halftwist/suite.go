package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/pflag"

	"halftwist/cmd/internal/suite"
	"halftwist/variants"
)

const suiteAbout = `Usage: halftwist suite [FLAGS] [FILE...]

Solve the test positions of EPD files: bm (best move), am (avoid move), dm N or
bm #N (mate in N), and STS points (c0, or c8 with c9). A position that names no
answer is analysed. FILE may be - for standard input; with --variant mobius and
no FILE, a built-in suite is used. The last line is "N of M solved".

The exit status is 1 if the engine fails, claims a mate that cannot be, or solves
fewer than --min-solved. Unsolved positions alone are no error.

Points are totalled by file and by theme, which is the id without its last number.

--json prints one object: solved, total, analysed, points and max_points; the same
by files and by themes, each with a name; faults; mates (total, found, shortest,
false); and results. Each result has id, file, line, fen, solved, found, wanted,
depth and pv, and where they apply cp or mate, points, solution (ms, nodes, depth),
false_mate, unproved, fault, keys and second_key.`

// suiteFlags is what the command line of "halftwist suite" asks for.
type suiteFlags struct {
	suite.Options
	// variant is nil if each FEN is to show its own.
	variant   *variants.Variant
	files     []string
	minSolved int
	json      bool
}

func parseSuiteFlags(con console, args []string) (f suiteFlags, err error) {
	const (
		defaultMoveTime = 1000
		mostMoveTime    = 1_000_000_000
		mostProcesses   = 4096
	)
	flags := con.newFlags("suite", suiteAbout,
		"halftwist suite --movetime 500 bk.epd sts.epd",
		"halftwist suite --nodes 1000000 --engine stockfish --option Hash=64 mates.epd",
		"halftwist suite --variant mobius --nodes 100000 --json")
	variantFlag(flags)
	flags.Lookup("variant").DefValue = "as each FEN shows"
	moveTime := flags.Int("movetime", 0, fmt.Sprintf("`milliseconds` a position (%d if no limit is given)", defaultMoveTime))
	flags.Uint64Var(&f.Nodes, "nodes", 0, "nodes a position")
	flags.IntVar(&f.Depth, "depth", 0, "depth a position")
	flags.StringVar(&f.Engine.Command, "engine", "", "a UCI engine's `command`, with any arguments (default halftwist)")
	flags.StringArrayVar(&f.Settings, "option", nil, "set a UCI option as `NAME=VALUE`; may be repeated")
	flags.BoolVar(&f.StopAtMate, "stop-at-mate", false, "end a search once it shows the shortest mate")
	flags.BoolVar(&f.SecondKey, "second-key", false, "prove whether each short mate has a second key")
	flags.IntVar(&f.Concurrency, "concurrency", 1, "positions to search at once")
	flags.IntVar(&f.minSolved, "min-solved", 0, "exit with status 1 if fewer are solved")
	flags.BoolVar(&f.json, "json", false, "print one JSON object instead of text")
	if err := parseFlags(flags, args, len(args)); err != nil {
		return f, err
	}
	for _, limit := range []struct {
		name string
		ok   bool
	}{
		{"movetime", *moveTime > 0 && *moveTime <= mostMoveTime}, {"nodes", f.Nodes > 0}, {"depth", f.Depth > 0},
		{"concurrency", f.Concurrency > 0 && f.Concurrency <= mostProcesses},
	} {
		if flags.Changed(limit.name) && !limit.ok {
			return f, fmt.Errorf("--%s %s is out of range: it starts at 1", limit.name, flags.Lookup(limit.name).Value)
		}
	}
	if *moveTime == 0 && f.Nodes == 0 && f.Depth == 0 {
		*moveTime = defaultMoveTime
	}
	f.files, f.MoveTime = flags.Args(), time.Duration(*moveTime)*time.Millisecond
	if f.variant, err = chosenVariant(flags); err != nil {
		return f, err
	}
	if !flags.Changed("engine") {
		f.Engine.Command, err = os.Executable()
	}
	return f, err
}

func runSuite(con console, args []string) error {
	flags, err := parseSuiteFlags(con, args)
	if err != nil {
		return err
	}
	cases, err := readSuiteCases(con, flags.variant, flags.files)
	if err != nil {
		return err
	}
	ctx, stop := untilInterrupted()
	defer stop()
	report := suiteReport{Results: []suiteEntry{}, asJSON: flags.json, keys: flags.SecondKey}
	con.showProgress("0/%d positions", len(cases))
	err = suite.Run(ctx, cases, flags.Options, func(result suite.Result) {
		report.add(result)
		if con.clearProgress(); !flags.json {
			fmt.Fprintln(con.stdout, describeSuiteResult(result, len(flags.files) > 1)+describeKeys(result.Keys))
		}
		con.showProgress("%d/%d positions, %d solved", report.searched(), len(cases), report.Solved)
	})
	con.clearProgress()
	if err != nil && report.searched() == 0 && ctx.Err() == nil {
		return err
	}
	if err := report.print(con.stdout); err != nil {
		return err
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return unfinishedError{fmt.Errorf("interrupted after %d of %d positions", report.searched(), len(cases))}
	case err != nil:
		return err
	}
	return report.check(flags.minSolved)
}

// chosenVariant returns nil unless --variant was given.
func chosenVariant(flags *pflag.FlagSet) (*variants.Variant, error) {
	if !flags.Changed("variant") {
		return nil, nil
	}
	return variants.Lookup(flags.Lookup("variant").Value.String())
}

func readSuiteCases(con console, variant *variants.Variant, paths []string) (all []suite.Case, err error) {
	if len(paths) == 0 && variant == nil {
		return nil, errors.New(`name an EPD file (see "halftwist suite --help")`)
	} else if len(paths) == 0 {
		return suite.BuiltIn(variant)
	}
	for _, path := range paths {
		err = errors.Join(err, con.readInput(path, func(source io.Reader, name string) error {
			cases, err := suite.ReadCompact(source, name, variant)
			all = append(all, cases...)
			return err
		}))
	}
	warnOfNotes(con, all)
	return all, err
}

func warnOfNotes(con console, cases []suite.Case) {
	for _, c := range cases {
		for _, note := range c.Notes {
			fmt.Fprintf(con.stderr, "Warning: %s:%d: %s\n", c.File, c.Line, note)
		}
	}
}
