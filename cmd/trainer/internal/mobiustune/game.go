package mobiustune

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"halftwist/internal/textfile"
	"halftwist/position"
	"halftwist/search"
	"halftwist/variants/mobius"
)

// Game is a legal game of at least one ply, which may stop before its end.
type Game struct {
	FEN   string
	Plies []Ply
}

// Ply is a move, and the search's score for the side that played it.
type Ply struct {
	Move  position.Move
	Score int
}

func (g *Game) start() *mobius.Board {
	board, _, _ := mobius.Parse(g.FEN)
	return board
}

// playOut makes the game's moves on its start, and returns the share of the side
// then to move. For a game that stopped early, the last score stands in.
func (g *Game) playOut(board *mobius.Board) float64 {
	for _, ply := range g.Plies {
		position.Play(board, ply.Move)
	}
	if outcome := position.Judge(board); outcome.Over() {
		return outcome.ShareOf(board.State().Turn).Points()
	}
	if board.State().HalfmoveClock > stalledPlies {
		return position.Draw.Points()
	}
	return 1 - search.Score(g.Plies[len(g.Plies)-1].Score).Expected()
}

// heading is a file's first line. Each later one is a FEN, a semicolon, and each
// move followed by its score.
const heading = "halftwist mobius games 1"

// Write writes a file of games.
func Write(w io.Writer, games []Game) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, heading)
	for _, game := range games {
		board := game.start()
		fmt.Fprint(out, game.FEN, " ;")
		for _, ply := range game.Plies {
			fmt.Fprint(out, " ", board.FormatMove(ply.Move), " ", ply.Score)
		}
		fmt.Fprintln(out)
	}
	return out.Flush()
}

// Read reads a file of games. The name is for errors.
func Read(r io.Reader, name string) (games []Game, err error) {
	lines, headed := textfile.NewScanner(r, name), false
	for lines.Scan() {
		switch line := strings.TrimSpace(lines.Text()); {
		case line == "":
		case headed:
			game, err := parseGame(line)
			if err != nil {
				return nil, lines.Errorf("%w", err)
			}
			games = append(games, game)
		case strings.EqualFold(strings.Join(strings.Fields(line), " "), heading):
			headed = true
		default:
			return nil, lines.Errorf("a file of games must begin with %q", heading)
		}
	}
	if lines.Err() == nil && len(games) == 0 {
		return nil, lines.ErrorAt(0, errors.New("it holds no games"))
	}
	return games, lines.Err()
}

func parseGame(line string) (Game, error) {
	fen, rest, _ := strings.Cut(line, ";")
	board, _, err := mobius.Parse(fen)
	if err != nil {
		return Game{}, err
	}
	words := strings.Fields(rest)
	if len(words) == 0 || len(words)%2 != 0 {
		return Game{}, errors.New("a semicolon must follow the FEN, and then moves, each with its score")
	}
	game := Game{FEN: board.FEN()}
	for ; len(words) > 0; words = words[2:] {
		move, err := board.ParseMove(words[0])
		if err != nil {
			return Game{}, fmt.Errorf("ply %d, %.20q: %w", len(game.Plies)+1, words[0], err)
		}
		score, err := strconv.ParseInt(words[1], 10, 16)
		if err != nil {
			return Game{}, fmt.Errorf("ply %d: %.20q is not a score", len(game.Plies)+1, words[1])
		}
		game.Plies = append(game.Plies, Ply{move, int(score)})
		position.Play(board, move)
	}
	return game, nil
}
