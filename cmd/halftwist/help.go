package main

import (
	"fmt"
	"strings"
)

const helpHead = `halftwist is a UCI chess engine that also plays Möbius Chess.

Usage:
  halftwist                   speak UCI, as a chess GUI expects
  halftwist COMMAND [FLAGS]
  halftwist "UCI COMMAND"...  obey each to its end, and exit

Commands:
`

const helpFoot = `
Run "halftwist COMMAND --help" for a command's flags and examples.
Exit status: 0 done, 1 a check failed, 2 bad usage or input.
`

func runHelp(con console, args []string) error {
	if len(args) > 0 && args[0] != "help" && !strings.HasPrefix(args[0], "-") {
		return dispatch(con, []string{args[0], "--help"})
	}
	fmt.Fprint(con.stdout, helpHead)
	for _, c := range commands() {
		fmt.Fprintf(con.stdout, "  %-9s %s\n", c.name, c.summary)
	}
	fmt.Fprint(con.stdout, helpFoot)
	return nil
}
