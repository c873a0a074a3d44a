package position

import (
	"errors"
	"slices"
)

// Game is a start position, the moves played from it, and how it stands. Like
// a Position, it is not safe for concurrent use.
type Game struct {
	start    Position
	now      Position
	moves    []Move
	declared Outcome
}

// NewGame starts a game from a copy of start.
func NewGame(start Position) *Game {
	return &Game{start: start.Clone(), now: start.Clone()}
}

// Clone returns an independent copy.
func (g *Game) Clone() *Game {
	return &Game{start: g.start.Clone(), now: g.now.Clone(), moves: g.Moves(), declared: g.declared}
}

// Start returns a copy of the position that the game began from.
func (g *Game) Start() Position { return g.start.Clone() }

// StartFEN writes the position that the game began from.
func (g *Game) StartFEN() string { return g.start.FEN() }

// Position returns the game's own board, which follows Play and Undo. A caller
// that makes moves on it must take them back.
func (g *Game) Position() Position { return g.now }

// Len returns the number of plies played.
func (g *Game) Len() int { return len(g.moves) }

// Moves returns a copy of the moves played.
func (g *Game) Moves() []Move { return slices.Clone(g.moves) }

// SAN returns the moves played in standard algebraic notation.
func (g *Game) SAN() []string { return FormatLine(g.start, g.moves) }

// Play adds a move, unless it is illegal or End has closed the game. It plays
// on past a draw by rule, as recorded games do when nobody claims it: a referee
// asks Outcome first.
func (g *Game) Play(m Move) error {
	if g.declared.Over() {
		return errors.New("the game is over")
	}
	if m = g.now.Resolve(m); m == NoMove {
		return errors.New("that move is not legal here")
	}
	Play(g.now, m)
	g.moves = append(g.moves, m)
	return nil
}

// PlayText plays a move written in any way that ParseSAN reads.
func (g *Game) PlayText(text string) (Move, error) {
	m, err := ParseSAN(g.now, text)
	if err == nil {
		err = g.Play(m)
	}
	if err != nil {
		return NoMove, err
	}
	return m, nil
}

// Undo withdraws what End declared, and takes back the last move. It reports
// whether there was a move to take back.
func (g *Game) Undo() bool {
	g.declared = Outcome{}
	last := len(g.moves) - 1
	if last < 0 {
		return false
	}
	g.now.Unmake(g.moves[last])
	g.moves = g.moves[:last]
	return true
}

// End closes the game with an outcome that the board does not show, such as a
// resignation or OutOfTime. It does nothing to a game that is already over.
func (g *Game) End(o Outcome) {
	if !g.Outcome().Over() {
		g.declared = o
	}
}

// Outcome returns what End declared, or else what the rules say.
func (g *Game) Outcome() Outcome {
	if g.declared.Over() {
		return g.declared
	}
	return Judge(g.now)
}
