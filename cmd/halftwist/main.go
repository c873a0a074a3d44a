package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/pflag"

	"halftwist/uci"
)

// errCheckFailed, returned or wrapped by a command, gives exit status 1.
var errCheckFailed = errors.New("check failed")

func main() {
	os.Exit(run(console{os.Stdin, os.Stdout, os.Stderr}, os.Args[1:]))
}

// run carries out a command line and returns the exit status.
func run(con console, args []string) int {
	err := dispatch(con, args)
	status := exitStatus(err)
	if status != 0 {
		fmt.Fprintln(con.stderr, "halftwist:", err)
	}
	return status
}

func exitStatus(err error) int {
	switch {
	case err == nil, errors.Is(err, pflag.ErrHelp):
		return 0
	case errors.Is(err, errCheckFailed):
		return 1
	}
	return 2
}

func dispatch(con console, args []string) error {
	if len(args) == 0 {
		return runUCI(con, nil)
	}
	switch args[0] {
	case "help", "--help", "-h":
		return runHelp(con, args[1:])
	case "--version":
		return runVersion(con, args[1:])
	}
	for _, c := range commands() {
		if c.name == args[0] {
			return c.run(con, args[1:])
		}
	}
	if uci.IsCommand(args[0]) {
		return uci.RunScript(args, con.stdout, uciConfig())
	}
	return fmt.Errorf("unknown command %q (see \"halftwist --help\")", args[0])
}
