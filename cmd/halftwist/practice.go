package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/dustin/go-humanize/english"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/practice"
	"halftwist/cmd/internal/terminal"
	"halftwist/cmd/internal/usage"
	"halftwist/internal/safefile"
	"halftwist/internal/textfile"
	"halftwist/variants"
)

const practiceAbout = `Usage: halftwist practice [FLAGS] [FILE...]

Solve puzzles made from your own mistakes. Missed ones come back soon, and solved
ones after ever longer rests. Type "help" for the commands.

A FILE holds puzzles in EPD, as "halftwist review --puzzles" writes them, or progress
exported here or in the browser. Its puzzles join your own, and are the ones asked.
With no FILE all that are due are asked, or a starter set if you have none.`

// practiceFlags is what the command line of "halftwist practice" asks for.
type practiceFlags struct {
	files            []string
	progress, export string
	// variant is empty for every board.
	variant             string
	all, starter, force bool
}

func parsePracticeFlags(con console, args []string) (f practiceFlags, err error) {
	flags := con.newFlags("practice", practiceAbout,
		"halftwist review --player Ann --puzzles ann.epd --out reviewed.pgn games.pgn",
		"halftwist practice ann.epd",
		"halftwist practice --variant mobius",
		"halftwist practice --export progress.json")
	flags.StringVar(&f.variant, "variant", "", "ask only the puzzles of this `game`, such as chess or mobius")
	flags.BoolVar(&f.starter, "starter", false, "ask the starter set")
	flags.BoolVar(&f.all, "all", false, "ask the puzzles that are not due too")
	flags.StringVar(&f.progress, "progress", defaultProgressFile(), "the `file` that keeps your puzzles and progress")
	flags.StringVar(&f.export, "export", "", "write them to this `file`, or - for standard output, and ask nothing")
	flags.BoolVar(&f.force, "force", false, "let --export replace a file")
	if err := parseFlags(flags, args, len(args)); err != nil {
		return f, err
	}
	switch f.files = flags.Args(); {
	case f.progress == "":
		return f, errors.New("--progress must name a file")
	case flags.Changed("export") && f.export == "":
		return f, errors.New("--export must name a file")
	case slices.Contains(f.files, "-"):
		return f, errors.New("the puzzles must be in a file, since your moves come from standard input")
	case flags.Changed("variant"):
		v, err := variants.Lookup(f.variant)
		if err != nil {
			return f, err
		}
		f.variant = v.Name
	}
	return f, nil
}

// defaultProgressFile is empty for a user who has no home.
func defaultProgressFile() string {
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "halftwist", "practice.json")
}

func runPractice(con console, args []string) error {
	f, err := parsePracticeFlags(con, args)
	if err != nil {
		return err
	}
	kept, err := practice.Load(f.progress)
	if err != nil {
		return err
	}
	given, err := f.readGiven()
	if err != nil {
		return err
	}
	if f.export != "" {
		return f.exportDeck(con, f.ofVariant(kept.Merge(given)))
	}
	if len(f.files) > 0 && len(f.ofVariant(given)) == 0 && f.variant != "" {
		return fmt.Errorf("none of those puzzles is of %s", f.variant)
	}
	if !f.starter && len(given)+len(f.ofVariant(kept)) == 0 {
		fmt.Fprintln(con.stdout, `You have no puzzles yet, so here is a starter set. "halftwist review --puzzles" makes your own.`)
		f.starter = true
		if given, err = f.readGiven(); err != nil {
			return err
		}
	}
	// Saving now finds a file that cannot be written before any work is at stake.
	deck, err := practice.Save(f.progress, given)
	if err != nil {
		return err
	}
	if len(given) > 0 {
		deck = deck.Only(given)
	}
	engine := game.NewEngine()
	defer engine.Close()
	// Signals end the drill by way of ctx, so that the terminal's mode is restored.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return terminal.Drill{Deck: f.ofVariant(deck), All: f.all, Engine: engine, Keep: func(c practice.Card) error {
		_, err := practice.Save(f.progress, practice.Deck{c})
		return err
	}}.Run(ctx, con.stdin, con.stdout)
}

// readGiven reads the cards that the command line names.
func (f practiceFlags) readGiven() (given practice.Deck, err error) {
	for _, name := range f.files {
		file, err := textfile.Open(name)
		if err != nil {
			return nil, err
		}
		cards, err := practice.Read(file, name)
		if err := errors.Join(err, file.Close()); err != nil {
			return nil, err
		}
		given = given.Merge(cards)
	}
	if !f.starter {
		return given, nil
	}
	puzzles, err := practice.Starters(f.variant)
	return given.Merge(practice.Deal(puzzles)), err
}

func (f practiceFlags) ofVariant(deck practice.Deck) practice.Deck {
	return slices.DeleteFunc(slices.Clone(deck), func(c practice.Card) bool { return f.variant != "" && c.Variant != f.variant })
}

func (f practiceFlags) exportDeck(con console, deck practice.Deck) (err error) {
	if len(deck) == 0 {
		return fmt.Errorf("%s: there are no puzzles to export", f.progress)
	}
	uses := []safefile.Use{{Role: "the export", Path: f.export, Written: true}, {Role: "the progress", Path: f.progress}}
	for _, name := range f.files {
		uses = append(uses, safefile.Use{Role: "the puzzles", Path: name})
	}
	if f.export == "-" {
		uses[0].Path, uses[0].Stream = "", usage.File(con.stdout)
	}
	if err := safefile.Distinct(uses...); err != nil {
		return err
	}
	if f.export == "-" {
		return deck.Write(con.stdout)
	}
	mode := safefile.Create
	if f.force {
		mode = safefile.Replace
	}
	file, err := safefile.Claim(f.export, mode)
	if errors.Is(err, safefile.ErrExists) {
		return fmt.Errorf("%w; --force replaces it", err)
	} else if err != nil {
		return err
	}
	if err := errors.Join(file.Rewrite(deck.Write), file.Close()); err != nil {
		return err
	}
	fmt.Fprintf(con.stderr, "Wrote %s to %s.\n", english.Plural(len(deck), "puzzle", ""), f.export)
	return nil
}
