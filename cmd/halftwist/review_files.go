package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"halftwist/cmd/internal/habits"
	"halftwist/cmd/internal/usage"
	"halftwist/internal/safefile"
	"halftwist/internal/textfile"
	"halftwist/position"
	"halftwist/position/pgn"
	"halftwist/variants"
)

// reviewOutputs holds nil for a file that was not asked for.
type reviewOutputs struct{ games, json, puzzles *safefile.File }

// claimReviewOutputs refuses any file that the review would destroy.
func claimReviewOutputs(con console, flags reviewFlags) (o reviewOutputs, err error) {
	uses := []safefile.Use{
		{Role: "the output", Path: flags.out, Written: true},
		{Role: "the --json file", Path: flags.json, Written: true},
		{Role: "the --puzzles file", Path: flags.puzzles, Written: true},
	}
	inputs := []safefile.Use{}
	for _, path := range flags.files {
		input := safefile.Use{Role: "the input", Path: path}
		if path == "-" {
			input.Path, input.Stream = "", usage.File(con.stdin)
		}
		inputs = append(inputs, input)
	}
	stdout := safefile.Use{Role: "standard output", Stream: usage.File(con.stdout), Written: true}
	if err := safefile.Distinct(append(append(inputs, uses...), stdout)...); err != nil {
		return o, err
	}
	mode := safefile.Create
	if flags.force {
		mode = safefile.Replace
	}
	for i, file := range []**safefile.File{&o.games, &o.json, &o.puzzles} {
		if uses[i].Path == "" {
			continue
		}
		if *file, err = safefile.Claim(uses[i].Path, mode); errors.Is(err, safefile.ErrExists) {
			err = fmt.Errorf("%w; name another file, or add --force to replace it", err)
		}
		if err != nil {
			return o, errors.Join(err, o.close())
		}
	}
	return o, nil
}

func (o reviewOutputs) each(do func(*safefile.File) error) (err error) {
	for _, file := range []*safefile.File{o.games, o.json, o.puzzles} {
		if file != nil {
			err = errors.Join(err, do(file))
		}
	}
	return err
}

func (o reviewOutputs) close() error { return o.each((*safefile.File).Close) }

// checkReviewInputs finds a missing file or a misspelt player before hours are spent.
// What comes from a pipe can be read only once, so it may hold any player.
func checkReviewInputs(flags reviewFlags) error {
	var roster habits.Roster
	checksPlayer := flags.player != ""
	for _, path := range flags.files {
		if info, err := os.Stat(path); path == "-" || err == nil && !info.IsDir() && !info.Mode().IsRegular() {
			checksPlayer = false
			continue
		}
		file, err := textfile.Open(path)
		if err != nil {
			return err
		}
		for games := pgn.NewReader(file, path, variants.SetUp); checksPlayer; {
			g, err := games.Skim()
			if errors.Is(err, io.EOF) {
				break
			}
			if err == nil {
				roster.Add(habits.NameOf(g, position.White), habits.NameOf(g, position.Black))
			}
		}
		_ = file.Close() // it was only read
	}
	if !checksPlayer || len(roster.Names()) == 0 {
		return nil
	}
	return roster.Check(flags.player)
}

// wholeGames is given a game at a time, and leaves no part of one in a redirected stream.
type wholeGames struct{ to io.Writer }

func (w wholeGames) Write(game []byte) (int, error) {
	n, err := w.to.Write(game)
	if file := usage.File(w.to); err != nil && file != nil {
		if info, statErr := file.Stat(); statErr == nil && info.Mode().IsRegular() {
			_ = file.Truncate(info.Size() - int64(n)) // the failed write is the fault to report
		}
	}
	return n, err
}
