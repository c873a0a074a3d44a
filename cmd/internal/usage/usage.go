package usage

import (
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/spf13/pflag"
	"golang.org/x/term"
)

// IsTerminal reports whether a stream is a terminal.
func IsTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// NewFlags returns the flag set of a command such as "halftwist perft". For --help
// it prints about (usage and description), the flags, and examples, one to a line.
func NewFlags(stdout io.Writer, command, about string, examples ...string) *pflag.FlagSet {
	flags := pflag.NewFlagSet(command, pflag.ContinueOnError)
	flags.SortFlags = false
	flags.SetOutput(io.Discard)
	flags.Usage = func() {
		fmt.Fprintln(stdout, strings.TrimSpace(about))
		if flags.HasAvailableFlags() {
			fmt.Fprint(stdout, "\nFlags:\n", flags.FlagUsages())
		}
		fmt.Fprintf(stdout, "\nExamples:\n  %s\n", strings.Join(examples, "\n  "))
	}
	return flags
}

// leadingZeros would make Go read a number, alone or in a list, as octal.
var leadingZeros = regexp.MustCompile(`((?:^|,)[+-]?)0[0_]*(\d)`)

// Parse parses args, and refuses more than maxOperands other arguments. Numbers are
// decimal, even with a leading zero.
func Parse(flags *pflag.FlagSet, args []string, maxOperands int) error {
	err := flags.ParseAll(args, func(flag *pflag.Flag, value string) error {
		if kind := flag.Value.Type(); strings.HasPrefix(strings.TrimPrefix(kind, "u"), "int") {
			value = leadingZeros.ReplaceAllString(value, "$1$2")
		}
		return flags.Set(flag.Name, value)
	})
	if err == nil && flags.NArg() > maxOperands {
		err = fmt.Errorf("unexpected argument %q", flags.Arg(maxOperands))
	}
	if err == nil || errors.Is(err, pflag.ErrHelp) {
		return err
	}
	return fmt.Errorf("%w (see \"%s --help\")", err, flags.Name())
}
