package main

import (
	"fmt"
	"runtime/debug"

	"halftwist/uci"
)

const uciAbout = `
Usage: halftwist [uci [--tunables]]
       halftwist "UCI COMMAND"...

Speak the Universal Chess Interface on standard input and output. Given UCI
commands as arguments, obey each to its end and exit.`

func runUCI(con console, args []string) error {
	flags := con.newFlags("uci", uciAbout, "halftwist", `halftwist "position startpos moves e2e4" "go depth 12"`)
	config := uciConfig()
	flags.BoolVar(&config.ShowTunables, "tunables", config.ShowTunables, "advertise the search's parameters as options")
	if err := parseFlags(flags, args, len(args)); err != nil {
		return err
	}
	if flags.NArg() > 0 {
		return uci.RunScript(append([]string{"uci"}, flags.Args()...), con.stdout, config)
	}
	if isTerminal(con.stdin) {
		fmt.Fprintln(con.stderr, `halftwist is waiting for UCI commands: type "help" or "quit". To play a game, run "halftwist play".`)
	}
	// The heap is mostly weights and histories, which cost the collector nothing to
	// pass over. By default it would let as much garbage again pile up in a match.
	const garbagePercent = 20
	debug.SetGCPercent(garbagePercent)
	return uci.Serve(con.stdin, con.stdout, config)
}

func uciConfig() uci.Config { return uci.Config{Version: version, ShowTunables: tuningBuild} }
