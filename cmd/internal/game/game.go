package game

import (
	"errors"
	"slices"
	"strings"

	"halftwist/position"
	"halftwist/position/pgn"
)

// ErrOver refuses what needs a game in progress.
var ErrOver = errors.New("the game is over")

// Ply is one side's move, ready to show.
type Ply struct {
	Move     position.Move
	UCI, SAN string
	// From and To are the squares that a player would point at. Castling is the
	// king's move, which in Chess960 goes onto its rook.
	From, To position.Square
	// Comment follows the move in PGN. See Game.Comment.
	Comment string
}

// Game is a game in which every draw is automatic. It is not safe for
// concurrent use.
type Game struct {
	// White and Black name the players in PGN.
	White, Black string

	record  *position.Game
	history []Ply
	notes   []string
	// source holds the tags, and the whole of a loaded game, to write back.
	source pgn.Game
	// fixed counts the plies of source that come before record's start.
	fixed int
	// standing outranks the board's outcome, until a move is made or taken back.
	standing *position.Outcome
}

// Variant returns the name of the game being played.
func (g *Game) Variant() string { return g.Rules().Name }

// Rules returns the facts of the game being played.
func (g *Game) Rules() *position.Rules { return g.record.Position().Rules() }

// Notes says what had to be corrected in the FEN that the game began from.
func (g *Game) Notes() []string { return slices.Clone(g.notes) }

// StartFEN writes the position that the game began from.
func (g *Game) StartFEN() string { return g.record.StartFEN() }

// FEN writes the current position.
func (g *Game) FEN() string { return g.record.Position().FEN() }

// Turn returns the side to move.
func (g *Game) Turn() position.Color { return g.record.Position().State().Turn }

// Position returns a copy of the current position, with its history.
func (g *Game) Position() position.Position { return g.record.Position().Clone() }

// Board returns the game's own position, for a look that is not worth a copy.
// It must not be changed or kept.
func (g *Game) Board() position.Position { return g.record.Position() }

// PositionAt returns a copy of the position after so many plies, or of the
// nearest one that the game has.
func (g *Game) PositionAt(ply int) position.Position {
	pos := g.record.Start()
	for _, played := range g.history[:min(max(ply, 0), len(g.history))] {
		position.Play(pos, played.Move)
	}
	return pos
}

// History returns the moves played.
func (g *Game) History() []Ply { return slices.Clone(g.history) }

// Legal returns the moves that may be played, without their SAN.
func (g *Game) Legal() []Ply {
	if g.Outcome().Over() {
		return nil
	}
	var plies []Ply
	pos := g.record.Position()
	for _, m := range position.LegalMoves(pos) {
		plies = append(plies, plyWithoutSAN(pos, m))
	}
	return plies
}

// Play plays a move as a person types it: E2E4, e2-e4 or Nf3. A pawn queens
// unless a piece is named. The error gives the reason for a refusal.
func (g *Game) Play(text string) (Ply, error) {
	if g.Outcome().Over() {
		return Ply{}, ErrOver
	}
	m, err := g.parse(text)
	if err != nil {
		return Ply{}, err
	}
	return g.PlayMove(m)
}

func (g *Game) parse(text string) (position.Move, error) {
	pos := g.record.Position()
	text = strings.TrimRight(strings.TrimSpace(text), "+#!?")
	if m, err := position.ParseSAN(pos, text+"=Q"); err == nil && m.Promotion() == position.Queen {
		return m, nil
	}
	return position.ParseSAN(pos, text)
}

// PlayMove plays a move, if it is legal.
func (g *Game) PlayMove(m position.Move) (Ply, error) {
	if g.Outcome().Over() {
		return Ply{}, ErrOver
	}
	return g.add(m)
}

// Recall is like Play, but goes on past a draw by rule, as a recorded game may.
func (g *Game) Recall(text string) error {
	m, err := g.parse(text)
	if err == nil {
		_, err = g.add(m)
	}
	return err
}

// add plays a legal move without asking whether the game is drawn.
func (g *Game) add(m position.Move) (Ply, error) {
	pos := g.record.Position()
	if m = pos.Resolve(m); m == position.NoMove {
		return Ply{}, errors.New("that move is not legal here")
	}
	ply := PlyOf(pos, m)
	if err := g.record.Play(m); err != nil {
		return Ply{}, err
	}
	g.history, g.standing = append(g.history, ply), nil
	return ply, nil
}

// Comment gives the last move played a comment, such as its [%clk].
func (g *Game) Comment(text string) { g.history[len(g.history)-1].Comment = text }

// Undo takes back one ply, along with any resignation or forfeit that followed
// it. It reports whether there was a ply to take back.
func (g *Game) Undo() bool {
	if g.standing = nil; !g.record.Undo() {
		return false
	}
	g.history = g.history[:len(g.history)-1]
	return true
}

// TakeBack returns to before a side's last move, and reports whether it had one.
func (g *Game) TakeBack(side position.Color) bool {
	plies := 1
	if g.Turn() == side {
		plies = 2
	}
	if len(g.history) < plies {
		return false
	}
	for range plies {
		g.Undo()
	}
	return true
}

// Resume withdraws an ending that the board does not show, such as a
// resignation, and reports whether there was one.
func (g *Game) Resume() bool {
	if outcome := g.Outcome(); !outcome.Over() || outcome == position.Judge(g.record.Position()) {
		return false
	}
	g.standing = new(unclaimed(position.Judge(g.record.Position())))
	return true
}

// Resign ends the game as a loss for one side.
func (g *Game) Resign(side position.Color) error {
	return g.end(position.Scored(side, position.Loss, position.Resignation))
}

// Forfeit ends the game because one side's time has run out.
func (g *Game) Forfeit(side position.Color) error {
	return g.end(position.OutOfTime(g.record.Position(), side))
}

// AgreeDraw ends the game as both sides wish.
func (g *Game) AgreeDraw() error {
	return g.end(position.Outcome{Reason: position.Agreement, White: position.Draw})
}

func (g *Game) end(outcome position.Outcome) error {
	if g.Outcome().Over() {
		return ErrOver
	}
	g.standing = &outcome
	return nil
}

// Outcome returns how the game stands.
func (g *Game) Outcome() position.Outcome {
	if g.standing != nil {
		return *g.standing
	}
	return g.record.Outcome()
}

// Ending returns a sentence such as "White wins by checkmate.", or "" while the
// game goes on.
func (g *Game) Ending() string {
	if !g.Outcome().Over() {
		return ""
	}
	return g.Outcome().Describe(g.Rules()) + "."
}

// PlyOf describes a legal move.
func PlyOf(pos position.Position, m position.Move) Ply {
	ply := plyWithoutSAN(pos, m)
	ply.SAN = position.FormatSAN(pos, m)
	return ply
}

func plyWithoutSAN(pos position.Position, m position.Move) Ply {
	ply := Ply{Move: m, UCI: pos.FormatMove(m), From: m.From(), To: m.To()}
	if m.Special() == position.Castling {
		// The board's own spelling says where it wants the king put down.
		_, destination, _ := pos.Rules().CutSquare(ply.UCI)
		ply.To, _, _ = pos.Rules().CutSquare(destination)
	}
	return ply
}
