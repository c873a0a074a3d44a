package main

import (
	"context"
	"fmt"
	"time"

	"halftwist/bench/perft"
	"halftwist/position/textfile"
	"halftwist/variants"
)

// perftCheck checks perft suites and keeps their tally.
type perftCheck struct {
	con               console
	threads, maxDepth int

	right, wrong int
}

func (c *perftCheck) file(variant *variants.Variant, path string) error {
	file, err := textfile.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	cases, err := perft.ReadSuite(file, path, variant.Parse)
	if err != nil {
		return err
	}
	if err := c.run(path, cases); err != nil {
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
		if err := c.run(name, cases); err != nil {
			return err
		}
	}
	return c.conclude()
}

func (c *perftCheck) run(name string, cases []perft.Case) error {
	start, nodes := time.Now(), uint64(0)
	for i, test := range cases {
		c.con.showProgress("%s: position %d of %d", name, i+1, len(cases))
		for _, known := range test.Known {
			if known.Depth > c.maxDepth {
				continue
			}
			result, err := perft.Count(context.Background(), test.Position, perft.Options{Depth: known.Depth, Threads: c.threads})
			if err != nil {
				return err
			}
			nodes += result.Nodes
			if result.Nodes == known.Nodes {
				c.right++
				continue
			}
			c.wrong++
			c.con.clearProgress()
			fmt.Fprintf(c.con.stdout, "%s:%d: depth %d gives %d, not %d: %s\n",
				name, test.Line, known.Depth, result.Nodes, known.Nodes, test.Position.FEN())
		}
	}
	c.con.clearProgress()
	if isTerminal(c.con.stderr) {
		fmt.Fprintf(c.con.stderr, "%s: %s\n", name, describeSpeed(nodes, time.Since(start)))
	}
	return nil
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
