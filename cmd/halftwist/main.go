package main

import (
	"errors"
	"os"

	"halftwist/cmd/internal/usage"
	"halftwist/uci"
)

const helpHead = `halftwist is a UCI chess engine that also plays Möbius Chess.

Usage:
  halftwist                   speak UCI, as a chess GUI expects
  halftwist COMMAND [FLAGS]
  halftwist "UCI COMMAND"...  obey each to its end, and exit`

// errCheckFailed, returned or wrapped by a command, gives exit status 1.
var errCheckFailed = errors.New("check failed")

func main() {
	os.Exit(run(console{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}, os.Args[1:]))
}

// run carries out a command line and returns the exit status.
func run(con console, args []string) int {
	con.stdout = usage.Watch(con.stdout)
	con.progress = usage.NewProgress(con.stderr, usage.UnknownTotal, "")
	program := usage.Program{
		Name: "halftwist", Head: helpHead, Stdout: con.stdout, Stderr: con.stderr,
		Foot: "Exit status: 0 done, 1 a check failed, 2 bad usage or input.", Failure: errCheckFailed,
		Other: func(args []string) (bool, error) {
			switch {
			case args[0] == "--version":
				return true, runVersion(con, args[1:])
			case uci.IsCommand(args[0]):
				return true, uci.RunScript(args, con.stdout, uciConfig())
			}
			return false, nil
		},
	}
	for _, g := range groups() {
		program.Group(g.heading)
		for _, c := range g.commands {
			program.Add(c.name, c.summary, func(args []string) error { return c.run(con, args) })
		}
	}
	if len(args) == 0 {
		args = []string{"uci"}
	}
	return program.Run(args)
}
