package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/pflag"

	"halftwist/cmd/internal/usage"
	"halftwist/variants"
)

// console holds a command's streams, so that tests can supply their own.
type console struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	progress       *progressbar.ProgressBar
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

// showProgress rewrites one line of stderr, if that is a terminal. An empty line clears it.
func (con console) showProgress(format string, args ...any) {
	if !isTerminal(con.stderr) {
		return
	}
	if line := fmt.Sprintf(format, args...); line == "" {
		_ = con.progress.Clear()
	} else {
		con.progress.Describe(fmt.Sprintf("%.70s", line)) // a line that wraps cannot be rewritten
	}
}

func (con console) clearProgress() { con.showProgress("") }
