package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"halftwist/cmd/internal/rate"
	"halftwist/cmd/internal/usage"
)

const rateAbout = `Usage: halftwist rate [--anchor NAME=ELO] [--json] FILE...

Rate the players of PGN files all at once, by maximum likelihood, and show a
crosstable. FILE may be - for standard input. Without an anchor, the ratings
average 0. White's advantage is fitted where the games can tell it.`

func runRate(con console, args []string) error {
	flags := con.newFlags("rate", rateAbout,
		"halftwist rate halftwist-match.pgn",
		`halftwist rate --anchor "Stockfish 15.1=3500" --json gauntlets/*.pgn`)
	var options rate.Options
	flags.StringArrayVar(&options.Anchors, "anchor", nil, "fix a player's rating, as `NAME=ELO`; one for each group that never met the rest")
	flags.BoolVar(&options.JSON, "json", false, "print one JSON object instead of text")
	if err := parseFlags(flags, args, len(args)); err != nil {
		return err
	}
	if flags.NArg() == 0 {
		return errors.New(`name a PGN file (see "halftwist rate --help")`)
	}
	var games rate.Games
	var read []fs.FileInfo
	for _, path := range flags.Args() {
		err := con.readInput(path, func(source io.Reader, name string) error {
			if info, err := usage.File(source).Stat(); err == nil {
				if slices.ContainsFunc(read, func(earlier fs.FileInfo) bool { return os.SameFile(earlier, info) }) {
					fmt.Fprintf(con.stderr, "Warning: %s: the file is named twice, and its games count once\n", name)
					return nil
				}
				read = append(read, info)
			}
			con.showProgress("reading %s", name)
			notes, err := games.Read(source, name)
			con.clearProgress()
			for _, note := range notes {
				fmt.Fprintln(con.stderr, "Warning:", note)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return games.Report(con.stdout, options)
}
