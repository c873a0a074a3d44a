package main

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/pflag"

	"halftwist/cmd/internal/usage"
)

const maxThreads = 1024

// count is a flag for a large number, which may end in K, M or B.
type count int64

func (c *count) String() string { return humanize.Comma(int64(*c)) }
func (c *count) Type() string   { return "count" }

// strayComma matches a comma that does not group thousands, as in "2,5M".
var strayComma = regexp.MustCompile(`,(\d{0,2}(\D|$)|\d{4})`)

func (c *count) Set(text string) error {
	exponents := strings.NewReplacer("K", "e3", "M", "e6", "B", "e9", "G", "e9", ",", "")
	value, err := strconv.ParseFloat(exponents.Replace(strings.ToUpper(text)), 64)
	if err != nil || strayComma.MatchString(text) || !(value >= 1 && value <= 1e15) {
		return errors.New("want a count from 1 up, such as 5000, 250K, 100M or 2.5B")
	}
	*c = count(math.Round(value))
	return nil
}

func forceFlag(flags *pflag.FlagSet, force *bool) {
	flags.BoolVar(force, "force", false, "replace what is there already")
}

// parseFlags parses a command that takes no operands, and checks that the
// required flags were given.
func parseFlags(flags *pflag.FlagSet, args []string, required ...string) error {
	if err := usage.Parse(flags, args, 0); err != nil {
		return err
	}
	for _, name := range required {
		if !flags.Changed(name) {
			return fmt.Errorf("--%s is required (see \"%s --help\")", name, flags.Name())
		}
	}
	return nil
}

func checkRange[T int | float64](flag string, value, least, most T) error {
	if value >= least && value <= most {
		return nil
	}
	return fmt.Errorf("--%s is %v, and must be from %v to %v", flag, value, least, most)
}
