package main

import (
	"fmt"
	"io"
	"time"

	"halftwist/bench/perft"
	"halftwist/position"
	"halftwist/variants"
)

// perftCheck checks perft suites and keeps their tally.
type perftCheck struct {
	leafCounter
	con      console
	maxDepth int

	right, wrong int
}

func (c *perftCheck) file(variant *variants.Variant, path string) error {
	err := c.con.readInput(path, func(source io.Reader, name string) error {
		cases, err := perft.ReadSuiteCompact(source, name, variant.Parse)
		if err != nil {
			return err
		}
		return c.run(variant, name, cases)
	})
	if err != nil {
		return err
	}
	return c.conclude()
}

func (c *perftCheck) builtIn(names ...string) error {
	for _, name := range names {
		variant, err := variants.Lookup(name)
		if err != nil {
			return err
		}
		cases, err := perft.BuiltInSuite(name, variant.Parse)
		if err != nil {
			return err
		}
		if err := c.run(variant, name, cases); err != nil {
			return err
		}
	}
	return c.conclude()
}

func (c *perftCheck) run(variant *variants.Variant, name string, cases []perft.Case) error {
	start, nodes := time.Now(), uint64(0)
	for i, test := range cases {
		c.con.showProgress("%s: position %d of %d", name, i+1, len(cases))
		counted, err := c.check(variant, name, test)
		if err != nil {
			return err
		}
		nodes += counted
	}
	c.con.clearProgress()
	if isTerminal(c.con.stderr) {
		fmt.Fprintf(c.con.stderr, "%s: %s\n", name, describeSpeed(nodes, time.Since(start)))
	}
	return nil
}

// check tallies one position's counts. Past the engine's first difference, the
// deeper ones would only repeat it.
func (c *perftCheck) check(variant *variants.Variant, name string, test perft.Case) (nodes uint64, err error) {
	pos, _, err := variant.Parse(test.FEN)
	if err != nil {
		return 0, err
	}
	game := position.NewGame(pos)
	for _, known := range test.Known {
		if known.Depth > c.maxDepth {
			continue
		}
		result, difference, err := c.count(game, known.Depth)
		if err != nil {
			return 0, err
		}
		if nodes += result.Nodes; difference == "" && result.Nodes == known.Nodes {
			c.right++
			continue
		}
		c.wrong++
		if c.con.clearProgress(); difference != "" {
			fmt.Fprintf(c.con.stdout, "%s:%d: %s\n\n", name, test.Line, difference)
			break
		}
		fmt.Fprintf(c.con.stdout, "%s:%d: depth %d gives %d, not %d: %s\n", name, test.Line, known.Depth, result.Nodes, known.Nodes, pos.FEN())
	}
	return nodes, nil
}

func (c *perftCheck) conclude() error {
	total := c.right + c.wrong
	if total == 0 {
		return fmt.Errorf("the suite has no count within --max-depth %d", c.maxDepth)
	}
	fmt.Fprintf(c.con.stdout, "%d of %d counts correct\n", c.right, total)
	if c.wrong > 0 {
		return fmt.Errorf("%w: %d of %d counts differ", errCheckFailed, c.wrong, total)
	}
	return nil
}
