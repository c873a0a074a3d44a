package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"

	"halftwist/cmd/internal/usage"
	"halftwist/variants"
)

// console holds a command's streams, so that tests can supply their own.
type console struct {
	stdin          io.Reader
	stdout, stderr io.Writer
}

func isTerminal(stream any) bool { return usage.IsTerminal(stream) }

func (con console) newFlags(name, about string, examples ...string) *pflag.FlagSet {
	return usage.NewFlags(con.stdout, "halftwist "+name, about, examples...)
}

func parseFlags(flags *pflag.FlagSet, args []string, maxOperands int) error {
	return usage.Parse(flags, args, maxOperands)
}

// variantFlag adds --variant, whose value is for variants.Lookup.
func variantFlag(flags *pflag.FlagSet) *string {
	names := variants.Names()
	return flags.String("variant", names[0], "the game: "+strings.Join(names, ", "))
}

// showProgress rewrites one line of stderr, if that is a terminal.
func (con console) showProgress(format string, args ...any) {
	if isTerminal(con.stderr) {
		fmt.Fprintf(con.stderr, "\r%-60.60s\r", fmt.Sprintf(format, args...))
	}
}

func (con console) clearProgress() { con.showProgress("") }
