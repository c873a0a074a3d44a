package perft

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"halftwist/position"
	"halftwist/uci/client"
)

// slowestLeaf is the time allowed to another engine for each leaf, which is enough
// for one in an interpreted language.
const slowestLeaf = 100 * time.Microsecond

// Compare has another engine count the leaves below a game's position, at each
// depth up to the one asked for. It returns our own last count. At the first depth
// where they differ, it descends to the position at fault, and returns a report of
// several lines as the difference.
func Compare(ctx context.Context, engine *client.Engine, game *position.Game, options Options) (ours Result, difference string, err error) {
	if options.Depth < 1 || options.Depth > MaxDepth {
		return Result{}, "", fmt.Errorf("depth %d is not from 1 to %d", options.Depth, MaxDepth)
	}
	c := comparison{ctx: ctx, engine: engine, threads: options.Threads}
	for depth := 1; depth <= options.Depth; depth++ {
		found, err := c.at(game, depth)
		if err != nil {
			return Result{}, "", err
		}
		if ours = found.ours; !found.agrees() {
			difference, err = c.descend(game.Clone(), depth, found)
			return ours, difference, err
		}
	}
	return ours, "", nil
}

type comparison struct {
	ctx     context.Context
	engine  *client.Engine
	threads int
}

// finding is how the two counts of one position compare.
type finding struct {
	ours Result
	// total is the engine's, and theirs its count below each legal move.
	total  uint64
	theirs map[string]uint64
	// faults describe the moves that the engine should or should not have listed.
	faults []string
}

func (f *finding) agrees() bool {
	_, differs := f.firstMiscount()
	return len(f.faults) == 0 && !differs && f.total == f.ours.Nodes
}

func (f *finding) firstMiscount() (Branch, bool) {
	for _, branch := range f.ours.Branches {
		if f.theirs[branch.Move] != branch.Nodes {
			return branch, true
		}
	}
	return Branch{}, false
}

func (c *comparison) at(game *position.Game, depth int) (f finding, err error) {
	pos := game.Position()
	if f.ours, err = Count(c.ctx, pos, Options{Depth: depth, Threads: c.threads}); err != nil {
		return f, err
	}
	f.theirs = map[string]uint64{}
	request := client.Request{
		FEN: client.FEN(game.Start()), Moves: movesOf(game), Depth: depth, Timeout: time.Duration(f.ours.Nodes) * slowestLeaf,
	}
	f.total, err = c.engine.Perft(request, func(text string, nodes uint64) {
		m, err := pos.ParseMove(text)
		if err != nil {
			f.faults = append(f.faults, fmt.Sprintf("The engine lists %s, which is illegal: %v.", text, err))
			return
		}
		move := pos.FormatMove(m)
		if _, listed := f.theirs[move]; listed {
			f.faults = append(f.faults, fmt.Sprintf("The engine lists %s twice.", describeMove(pos, m)))
		}
		f.theirs[move] = nodes
	})
	if err != nil {
		return f, fmt.Errorf("at depth %d from %q: %w", depth, positionCommand(game), err)
	}
	if len(f.theirs)+len(f.faults) == 0 && f.total > 0 {
		return f, errors.New(`the engine gave a total, but no line such as "e2e4: 600" for each first move`)
	}
	for _, m := range position.LegalMoves(pos) {
		if _, listed := f.theirs[pos.FormatMove(m)]; !listed {
			f.faults = append(f.faults, fmt.Sprintf("The engine lacks the legal move %s.", describeMove(pos, m)))
		}
	}
	return f, nil
}

// descend follows the first miscounted move until the lists of moves differ.
func (c *comparison) descend(game *position.Game, depth int, f finding) (string, error) {
	lines := []string{fmt.Sprintf("At depth %d the engine counts %d, and halftwist %d.", depth, f.total, f.ours.Nodes)}
	report := func(findings ...string) (string, error) {
		place := []string{"", "Position: " + game.Position().FEN(), "Reached by: " + positionCommand(game)}
		return strings.Join(slices.Concat(lines, place, findings), "\n"), nil
	}
	for ; len(f.faults) == 0; depth-- {
		branch, miscounted := f.firstMiscount()
		if !miscounted {
			return report(fmt.Sprintf("The engine's total of %d is not the sum of its moves' counts.", f.total))
		}
		miscount := fmt.Sprintf("Below %s it counts %d, not %d.", branch.Move, f.theirs[branch.Move], branch.Nodes)
		if depth == 1 {
			return report(miscount)
		}
		if _, err := game.PlayText(branch.Move); err != nil {
			return "", err
		}
		var err error
		if f, err = c.at(game, depth-1); err != nil {
			return "", err
		}
		if f.agrees() {
			game.Undo()
			return report(miscount, "Yet it counts rightly when given that move: suspect how it takes moves back, or its hash table.")
		}
		lines = append(lines, miscount)
	}
	if game.Len() > 0 {
		fresh, err := c.at(position.NewGame(game.Position()), 1)
		if err == nil && fresh.agrees() {
			f.faults = append(f.faults, "It lists the right moves when given the FEN: suspect how it plays the moves that lead here.")
		}
	}
	return report(f.faults...)
}

func movesOf(game *position.Game) (texts []string) {
	pos := game.Start()
	for _, m := range game.Moves() {
		texts = append(texts, pos.FormatMove(m))
		position.Play(pos, m)
	}
	return texts
}

// positionCommand writes a game as it could be pasted into the engine.
func positionCommand(game *position.Game) string {
	command := "position startpos"
	if fen := client.FEN(game.Start()); fen != "" {
		command = "position fen " + fen
	}
	if game.Len() > 0 {
		command += " moves " + strings.Join(movesOf(game), " ")
	}
	return command
}

func describeMove(pos position.Position, m position.Move) string {
	name := position.FormatSAN(pos, m)
	if m.Special() == position.EnPassant {
		name += ", en passant"
	}
	return fmt.Sprintf("%s (%s)", pos.FormatMove(m), name)
}
