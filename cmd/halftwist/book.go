package main

import (
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"strings"

	"github.com/dustin/go-humanize"

	"halftwist/internal/safefile"
	"halftwist/position"
	"halftwist/search"
	"halftwist/variants"
)

const bookAbout = `Usage: halftwist book [flags] [FILE]

Shows an opening book of Möbius Chess: the one in FILE, or else the built-in one.
With --positions it first grows the book, by searches and games against itself.
The file is saved as it grows, so the same command goes on after an interruption.
A second run on the same file is refused.`

// maxBookThreads is the number of first moves, less their mirror images.
const maxBookThreads = 8

func runBook(con console, args []string) error {
	flags := con.newFlags("book", bookAbout,
		"halftwist book",
		`halftwist book --moves "b5 b45"`,
		"halftwist book --positions 5000 --nodes 1000000 deep.book")
	var effort variants.BookEffort
	positions := flags.Int("positions", 0, "grow the book to at least `N` positions")
	flags.Uint32Var(&effort.Search, "nodes", 100_000, "search each position of a new book for `N` nodes")
	flags.Uint32Var(&effort.Play, "game-nodes", 1000, "play a game from each at `N` nodes a move; 0 for no games")
	threads := flags.Int("threads", min(runtime.GOMAXPROCS(0), maxBookThreads), "work on up to `N` positions at once")
	moves := flags.String("moves", "", "show the position after these `moves`")
	if err := parseFlags(flags, args, 1); err != nil {
		return err
	}
	path, grows := variants.BuiltInBookName, flags.Changed("positions")
	if flags.NArg() > 0 {
		path = flags.Arg(0)
	}
	switch {
	case grows && (*positions < 1 || *positions > variants.MaxBookPositions):
		return fmt.Errorf("--positions must be from 1 to %s", humanize.Comma(variants.MaxBookPositions))
	case grows && path == variants.BuiltInBookName:
		return errors.New("name a file for the book to grow in")
	case effort.Search == 0 || *threads < 1:
		return errors.New("--nodes and --threads must be at least 1")
	}
	// The claim comes before the reading, so that no other run's work is lost.
	var file *safefile.File
	if grows {
		var err error
		if file, err = safefile.Claim(path, safefile.Replace); err != nil {
			return err
		}
		defer func() { _ = file.Close() }() // each round was saved whole
	}
	b, err := variants.LoadBook(path)
	if grows && errors.Is(err, fs.ErrNotExist) {
		b, err = variants.NewBook(effort), nil
	}
	if err != nil {
		return err
	}
	pos, err := playOpening(b.Variant, *moves)
	if err != nil {
		return err
	}
	if had := b.Effort(); flags.Changed("nodes") && effort.Search != had.Search || flags.Changed("game-nodes") && effort.Play != had.Play {
		return fmt.Errorf("%s was begun with --nodes %d --game-nodes %d, and keeps them: for others, name a new file", path, had.Search, had.Play)
	}
	if err := growBook(con, b, file, *positions, min(*threads, maxBookThreads)); err != nil {
		return err
	}
	params := b.Variant.Setup().Params
	return printBook(con.stdout, b, pos, &params)
}

// playOpening reads moves from the start, with or without their numbers.
func playOpening(variant *variants.Variant, moves string) (position.Position, error) {
	g := position.NewGame(variant.Start())
	for word := range strings.FieldsSeq(moves) {
		if move := strings.TrimLeft(word, "0123456789."); move != "" {
			if _, err := g.PlayText(move); err != nil {
				return nil, fmt.Errorf("--moves: cannot play %.24s: %w", move, err)
			}
		}
	}
	return g.Position(), nil
}

func growBook(con console, b *variants.Book, file *safefile.File, positions, threads int) error {
	engines := make([]*search.Engine, threads)
	for i := range engines {
		engines[i] = search.New(b.Variant.Setup())
		defer engines[i].Close()
	}
	ctx, stop := untilInterrupted()
	defer stop()
	defer con.clearProgress()
	for b.Len() < positions {
		con.showProgress("%s of %s positions", humanize.Comma(int64(b.Len())), humanize.Comma(int64(positions)))
		switch err := b.Grow(ctx, engines...); {
		case err != nil && ctx.Err() != nil:
			return unfinishedError{fmt.Errorf("interrupted with %s positions saved: the same command goes on from there", humanize.Comma(int64(b.Len())))}
		case err != nil:
			return err
		}
		if err := file.Rewrite(b.Write); err != nil {
			return err
		}
	}
	return nil
}
