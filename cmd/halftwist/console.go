package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/pflag"
	"golang.org/x/term"
)

// console holds a command's streams, so that tests can supply their own.
type console struct {
	stdin          io.Reader
	stdout, stderr io.Writer
}

// isTerminal reports whether one of a console's streams is a terminal.
func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// newFlags returns a subcommand's flag set. For --help it prints about (usage
// and description), the flags, and examples, one command to a line.
func (con console) newFlags(name, about string, examples ...string) *pflag.FlagSet {
	flags := pflag.NewFlagSet(name, pflag.ContinueOnError)
	flags.SortFlags = false
	flags.SetOutput(io.Discard)
	flags.Usage = func() {
		fmt.Fprintln(con.stdout, strings.TrimSpace(about))
		if flags.HasAvailableFlags() {
			fmt.Fprint(con.stdout, "\nFlags:\n", flags.FlagUsages())
		}
		fmt.Fprintf(con.stdout, "\nExamples:\n  %s\n", strings.Join(examples, "\n  "))
	}
	return flags
}

// parseFlags parses args, and refuses more than maxOperands other arguments.
func parseFlags(flags *pflag.FlagSet, args []string, maxOperands int) error {
	err := flags.Parse(args)
	if err == nil && flags.NArg() > maxOperands {
		err = fmt.Errorf("unexpected argument %q", flags.Arg(maxOperands))
	}
	if err == nil || errors.Is(err, pflag.ErrHelp) {
		return err
	}
	return fmt.Errorf("%w (see \"halftwist %s --help\")", err, flags.Name())
}
