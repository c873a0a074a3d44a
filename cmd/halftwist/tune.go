package main

import (
	"fmt"
	"slices"
	"strings"

	"halftwist/cmd/internal/match"
	"halftwist/search"
	"halftwist/uci"
	"halftwist/variants"
)

const tuneHelp = `Usage: halftwist tune -params FILE [FLAGS]

Tune an engine's options by SPSA. Two copies of the engine play pairs of games
with every parameter nudged opposite ways, and the values move toward the
winner's. It ends with each parameter's path, and the values ready to use.
It names those that it could not fit, and leaves any with no effect at the start.

  -params FILE           a line for each parameter, as "halftwist spsa" prints
                         and OpenBench takes them, or a spreadsheet's CSV;
                         - for standard input:
                           name, int|float, start, min, max, c_end, r_end
  -rounds N              pairs of games (default 1000)
  -engine KEY=VALUE...   the engine (default halftwist) and its limits, such as
                         cmd= nodes= tc= option.NAME=; -each does the same
  -resume                continue this same command, even after a kill; more
                         -rounds extend it
  -pgnout file=F         where games are saved (default halftwist-tune.pgn)
  -ratinginterval N      print the values every N pairs (default: 20 times)
  -spsa [alpha=0.602] [gamma=0.101] [a_ratio=0.1] [boost=true]
                         how rates and nudges decay; boost raises those of a
                         short tune, which would otherwise hardly move

-variant, -openings, -srand, -concurrency, -draw, -resign, -maxmoves, -tb,
-recover and the like are as in "halftwist match --help".

Examples:
  halftwist spsa RFPMargin LMRBase LMRGrowth > params.txt
  halftwist tune -params params.txt -each nodes=5000 -rounds 3000 -concurrency 0
  halftwist spsa --variant mobius | grep ^Null | halftwist tune -params - \
      -variant mobius -each tc=2+0.02 -maxmoves 150
  halftwist tune -params theirs.txt -engine cmd=./engine tc=8+0.08 \
      -openings file=book.epd order=random -rounds 20000 -resume
`

func runTune(con console, args []string) error { return playGames(con, args, tuneHelp, match.Tune) }

const spsaAbout = `
Usage: halftwist spsa [FLAGS] [NAME...]

Print the search's parameters, or those named, as the input of "halftwist tune"
or of an OpenBench tune: name, type, start, min, max, final nudge and final rate.
Each is also a UCI option.`

func runSPSA(con console, args []string) error {
	if len(args) > 0 && uci.IsCommand(args[0]) {
		return uci.RunScript(append([]string{"spsa"}, args...), con.stdout, uciConfig()) // as in "spsa quit"
	}
	flags := con.newFlags("spsa", spsaAbout, "halftwist spsa > params.txt", "halftwist spsa --variant mobius RFPMargin LMRBase")
	variantName := variantFlag(flags)
	if err := parseFlags(flags, args, len(args)); err != nil {
		return err
	}
	variant, err := variants.Lookup(*variantName)
	if err != nil {
		return err
	}
	setup := variant.Setup()
	all := setup.Params.Tunables()
	var chosen []search.Tunable
	for _, name := range flags.Args() {
		i := slices.IndexFunc(all, func(t search.Tunable) bool { return strings.EqualFold(t.Name, name) })
		if i < 0 {
			return fmt.Errorf(`there is no parameter %q; "halftwist spsa" lists them`, name)
		}
		chosen = append(chosen, all[i])
	}
	if chosen == nil {
		chosen = all
	}
	for _, tunable := range chosen {
		if _, err := fmt.Fprintln(con.stdout, tunable.SPSA()); err != nil {
			return err
		}
	}
	return nil
}
