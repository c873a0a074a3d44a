package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"halftwist/cmd/internal/suite"
	"halftwist/internal/prove"
	"halftwist/position"
	"halftwist/position/pgn"
	"halftwist/search"
	"halftwist/variants"
)

const solveAbout = `Usage: halftwist solve [FLAGS] (--fen F | FILE)

Prove the shortest mate and list every key, or prove that there is none in N moves.
The solution shows threats, defences and their answers, and tries with their
refutations. FILE holds EPD or FEN lines, and may be - for standard input. Without
--mate, a line's own dm N or bm #N gives the length.

The exit status is 1 if a line's own length is proved wrong, its bm is no key or its
am is one. No mate, a second key or running out of time is no error.`

// openEndedTime ends a proof that has no other limit.
const openEndedTime = 30 * time.Second

// solveFlags is what the command line of "halftwist solve" asks for.
type solveFlags struct {
	variant                   *variants.Variant // nil if each FEN is to show its own
	fen, file                 string
	mate, megabytes, branches int
	moveTime                  time.Duration
	pgn                       bool
}

func parseSolveFlags(con console, args []string) (f solveFlags, err error) {
	const mostMoveTime = 1_000_000_000
	flags := con.newFlags("solve", solveAbout,
		`halftwist solve --fen "kbK5/pp6/1P6/8/8/8/8/R7 w"`,
		"halftwist solve --mate 3 --pgn problems.epd > solutions.pgn",
		"halftwist solve --movetime 10000 --branches 0 problems.epd")
	variantFlag(flags)
	flags.Lookup("variant").DefValue = "as each FEN shows"
	flags.StringVar(&f.fen, "fen", "", "the position")
	flags.IntVar(&f.mate, "mate", 0, "the longest mate to look for, in `moves`; negative if the side to move is mated")
	moveTime := flags.Int("movetime", 0,
		fmt.Sprintf("`milliseconds` a position (%d if no length is given)", openEndedTime.Milliseconds()))
	flags.IntVar(&f.branches, "branches", 3, "show every defence on the first `N` turns, and best play after them")
	flags.IntVar(&f.megabytes, "hash", 256, "the most `megabytes` for the table")
	flags.BoolVar(&f.pgn, "pgn", false, "write each solution as a game with variations")
	if err := parseFlags(flags, args, 1); err != nil {
		return f, err
	}
	if f.variant, err = chosenVariant(flags); err != nil {
		return f, err
	}
	f.file, f.moveTime = flags.Arg(0), time.Duration(*moveTime)*time.Millisecond
	switch {
	case flags.Changed("fen") == (flags.NArg() > 0):
		return f, errors.New(`solve needs either --fen or a file, as in "halftwist solve problems.epd"`)
	case flags.Changed("mate") && (f.mate == 0 || f.mate < -prove.MaxMoves || f.mate > prove.MaxMoves):
		return f, fmt.Errorf("--mate %d is out of range: it is from 1 to %d, or as much below 0", f.mate, prove.MaxMoves)
	case flags.Changed("movetime") && (*moveTime < 1 || *moveTime > mostMoveTime):
		return f, fmt.Errorf("--movetime %d is out of range: it is from 1 to %d", *moveTime, mostMoveTime)
	case f.megabytes < 1 || f.megabytes > search.MaxHash:
		return f, fmt.Errorf("--hash %d is out of range: it is from 1 to %d", f.megabytes, search.MaxHash)
	case f.branches < 0:
		return f, fmt.Errorf("--branches %d is out of range: it starts at 0", f.branches)
	}
	return f, nil
}

func runSolve(con console, args []string) error {
	flags, err := parseSolveFlags(con, args)
	if err != nil {
		return err
	}
	problems, err := readProblems(con, flags)
	if err != nil {
		return err
	}
	ctx, stop := untilInterrupted()
	defer stop()
	var tally solveTally
	for i := range problems {
		s := solve(ctx, con, flags, &problems[i])
		tally.add(s)
		if flags.pgn {
			err = pgn.Write(con.stdout, s.game())
		} else {
			_, err = io.WriteString(con.stdout, s.text())
		}
		switch {
		case err != nil:
			return err
		case ctx.Err() != nil:
			return unfinishedError{fmt.Errorf("interrupted in position %d of %d", i+1, len(problems))}
		}
	}
	if flags.file != "" && !flags.pgn {
		fmt.Fprintln(con.stdout, tally)
	}
	if tally.wrong > 0 {
		return fmt.Errorf("%w: the answer given is wrong in %d of the positions", errCheckFailed, tally.wrong)
	}
	return nil
}

func readProblems(con console, flags solveFlags) (problems []suite.Case, err error) {
	if flags.file == "" {
		pos, notes, _, err := suite.ParseAny(flags.fen)
		if flags.variant != nil {
			pos, notes, err = flags.variant.Parse(flags.fen)
		}
		if err != nil {
			return nil, fmt.Errorf("--fen: %w", err)
		}
		for _, note := range notes {
			fmt.Fprintln(con.stderr, "Warning: --fen:", note)
		}
		return []suite.Case{{Position: pos}}, nil
	}
	err = con.readInput(flags.file, func(source io.Reader, name string) (err error) {
		problems, err = suite.Read(source, name, flags.variant)
		return err
	})
	warnOfNotes(con, problems)
	return problems, err
}

// solution is what became of one problem.
type solution struct {
	problem *suite.Case
	task    prove.Task
	proof   prove.Proof
	tree    *pgn.Node
	whole   bool
}

func solve(ctx context.Context, con console, flags solveFlags, problem *suite.Case) solution {
	length := cmp.Or(flags.mate, problem.Mate)
	s := solution{problem: problem, task: prove.Task{
		Within: max(length, -length), Defend: min(flags.mate, problem.Mate) < 0, Megabytes: flags.megabytes,
	}}
	if flags.moveTime > 0 || length == 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, cmp.Or(flags.moveTime, openEndedTime))
		defer cancel()
	}
	const progressNodes = 1 << 20
	var shown uint64
	stop := func(nodes uint64) bool {
		if nodes >= shown+progressNodes {
			shown = nodes
			con.showProgress("%s nodes in %s", humanize.Comma(int64(nodes)), oneLine(cmp.Or(problem.ID, "the proof")))
		}
		return ctx.Err() != nil
	}
	defer con.clearProgress()
	prover := prove.New(problem.Position, s.task)
	s.proof = prover.Run(stop)
	s.tree, s.whole = prover.Solution(flags.branches, stop)
	return s
}

// refutedMoves returns the moves of the record's bm that are no keys, and those of its
// am that are.
func (s solution) refutedMoves() (wrong []position.Move) {
	for _, m := range slices.Concat(s.problem.Best, s.problem.Avoid) {
		isKey := slices.ContainsFunc(s.proof.Keys, func(line []position.Move) bool { return line[0] == m })
		if isBest := slices.Contains(s.problem.Best, m); isKey && !isBest || isBest && !isKey && s.proof.Mate != 0 && s.proof.Done {
			wrong = append(wrong, m)
		}
	}
	return wrong
}

// refutesLength reports that the length in the problem's own record is wrong.
func (s solution) refutesLength() bool {
	claimed := s.problem.Mate
	if s.task.Defend {
		claimed = -claimed
	}
	if s.proof.Mate != 0 {
		return claimed != 0 && claimed != s.proof.Mate
	}
	return claimed > 0 && s.proof.Settled >= claimed
}

func (s solution) game() *pgn.Game {
	start := s.problem.Position
	game := &pgn.Game{Start: start}
	game.SetTag("Event", cmp.Or(oneLine(s.problem.ID), "?"))
	if s.proof.Mate != 0 {
		share := position.Win
		if s.task.Defend {
			share = position.Loss
		}
		game.Result = position.Scored(start.State().Turn, share, position.Checkmate).Result()
	}
	s.tree.Comment = s.verdict(" ")
	game.SetTree(s.tree)
	return game
}

// solveTally counts the solutions of a file.
type solveTally struct{ total, mates, cooked, none, open, wrong int }

func (t *solveTally) add(s solution) {
	t.total++
	switch {
	case s.proof.Mate != 0:
		t.mates++
	case s.proof.Done:
		t.none++
	}
	for counter, holds := range map[*int]bool{
		&t.cooked: len(s.proof.Keys) > 1 && !s.task.Defend, &t.open: !s.proof.Done, &t.wrong: s.refutesLength() || len(s.refutedMoves()) > 0,
	} {
		if holds {
			*counter++
		}
	}
}

func (t solveTally) String() string {
	return fmt.Sprintf("%d with a second key, %d with no mate, %d unfinished\n%d of %d solved", t.cooked, t.none, t.open, t.mates, t.total)
}
