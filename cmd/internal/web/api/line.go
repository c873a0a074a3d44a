package api

import (
	"cmp"

	"halftwist/cmd/internal/game"
	"halftwist/position"
)

// Variant is what a page needs to draw a board.
type Variant struct {
	Name      string `json:"name"`
	Title     string `json:"title"`
	Columns   int    `json:"columns"`
	Rows      int    `json:"rows"`
	PanelRows int    `json:"panelRows"`
	StartFEN  string `json:"startFEN"`
	Twisted   bool   `json:"twisted"`
	// MarkedRows are the promotion rows to point out, from 0.
	MarkedRows []int `json:"markedRows"`
	// Arrows has for White and for Black a sign for each row: the way to point a
	// pawn there. It is + for up, - for down, or a space.
	Arrows [2]string `json:"arrows"`
}

// VariantOf describes a game's board.
func VariantOf(rules *position.Rules) Variant {
	titles := map[string]string{"chess": "Chess", "chess960": "Chess960", "mobius": "Möbius Chess"}
	v := Variant{
		Name: rules.Name, Title: cmp.Or(titles[rules.Name], rules.Name), Columns: rules.Columns, Rows: rules.Rows,
		PanelRows: rules.PanelRows, StartFEN: rules.StartFEN, Twisted: rules.Twisted, MarkedRows: game.MarkedRows(rules),
	}
	for side := range position.Color(2) {
		signs := make([]byte, rules.Rows)
		for row := range signs {
			signs[row] = "- +"[1+game.PawnArrow(rules, side, row)]
		}
		v.Arrows[side] = string(signs)
	}
	return v
}

// Ply is a position and the move that led to it. A game's first Ply has no
// move, and advice has no position.
type Ply struct {
	FEN  string `json:"fen,omitempty"`
	UCI  string `json:"uci,omitempty"`
	SAN  string `json:"san,omitempty"`
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
	// Check is the square of a king in check.
	Check string `json:"check,omitempty"`
}

// MoveOf describes a move alone.
func MoveOf(rules *position.Rules, move game.Ply) Ply {
	return Ply{UCI: move.UCI, SAN: move.SAN, From: rules.SquareName(move.From), To: rules.SquareName(move.To)}
}

// Reaching returns the ply with the position that it leads to.
func (p Ply) Reaching(pos position.Position) Ply {
	p.FEN = pos.FEN()
	if state := pos.State(); state.InCheck {
		p.Check = pos.Rules().SquareName(game.KingSquare(pos, state.Turn))
	}
	return p
}

// Line is a game as it stands.
type Line struct {
	Variant Variant `json:"variant"`
	// Keep counts the plies left out before Plies, which the page has already.
	Keep  int   `json:"keep"`
	Plies []Ply `json:"plies"`
	// Legal lists the moves as origin, destination and promotion.
	Legal  []string `json:"legal"`
	Result string   `json:"result"`
	// Ending is empty while the game goes on.
	Ending string `json:"ending"`
	// Notes says what had to be corrected in the FEN.
	Notes []string `json:"notes,omitempty"`
}

// Standing describes a game without its plies.
func Standing(g *game.Game) Line {
	line := Line{Variant: VariantOf(g.Rules()), Plies: []Ply{}, Legal: []string{}, Result: g.Outcome().Result(), Ending: g.Ending()}
	for _, move := range g.Legal() {
		line.Legal = append(line.Legal, gestures(g.Rules(), move)...)
	}
	return line
}

// LineOf describes a game, less its first keep plies.
func LineOf(g *game.Game, keep int) Line {
	line, history := Standing(g), g.History()
	line.Notes = g.Notes()
	line.Keep = min(max(keep, 0), len(history)+1)
	pos := g.PositionAt(line.Keep - 1)
	if line.Keep == 0 {
		line.Plies = append(line.Plies, Ply{}.Reaching(pos))
	}
	for _, move := range history[max(line.Keep-1, 0):] {
		position.Play(pos, move.Move)
		line.Plies = append(line.Plies, MoveOf(g.Rules(), move).Reaching(pos))
	}
	return line
}

// gestures lists the ways to make a move on the board. A king castles by going
// onto its rook, or to its new square if that is two or more away.
func gestures(rules *position.Rules, move game.Ply) []string {
	if move.Move.Special() != position.Castling {
		return []string{move.UCI}
	}
	king, row := rules.Locate(move.From)
	rook, _ := rules.Locate(move.Move.To())
	landing := 2
	if rook > king {
		landing = rules.Columns - 2
	}
	origin := rules.SquareName(move.From)
	ways := []string{origin + rules.SquareName(move.Move.To())}
	if landing != rook && max(landing-king, king-landing) >= 2 {
		ways = append(ways, origin+rules.SquareName(rules.SquareAt(landing, row)))
	}
	return ways
}
