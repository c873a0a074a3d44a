package tactics

import "halftwist/position"

// Theme is a kind of motif, as players call it.
type Theme string

// The themes.
const (
	Mate             Theme = "mate"
	BackRankMate     Theme = "back-rank mate"
	HangingPiece     Theme = "hanging piece"
	Fork             Theme = "fork"
	Pin              Theme = "pin"
	Skewer           Theme = "skewer"
	DiscoveredAttack Theme = "discovered attack"
	DoubleCheck      Theme = "double check"
	TrappedPiece     Theme = "trapped piece"
	RemovedDefender  Theme = "removed defender"
	Promotion        Theme = "promotion"
)

// Motif is one way in which a line wins.
type Motif struct {
	Theme Theme `json:"theme"`
	// Ply is the place in the line, from 0, of the move that does it.
	Ply int `json:"ply"`
	// By is the piece that does it, and Targets those that it is done to, as they
	// stand after that move, or before it if it takes one of them.
	By      Piece   `json:"by"`
	Targets []Piece `json:"targets"`

	// shutIn is whether a king that is mated along its row has its own pieces in its way.
	shutIn bool
}

// Piece is a piece on a square.
type Piece struct {
	position.Placed `json:"-"`
	// Name is such as "knight", and At such as "e7".
	Name string `json:"piece"`
	At   string `json:"square"`
}
