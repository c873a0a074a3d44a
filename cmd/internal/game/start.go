package game

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"halftwist/position"
	"halftwist/variants"
	"halftwist/variants/standard"
)

const (
	defaultVariant = "chess"
	shuffled       = "chess960"
	shuffledStarts = 960
)

// Variants returns the names of the games that can be played.
func Variants() []string { return variants.Names() }

func lookUp(variant string) (*variants.Variant, error) {
	return variants.Lookup(cmp.Or(variant, defaultVariant))
}

// RulesOf returns the facts of the named game.
func RulesOf(variant string) (*position.Rules, error) {
	v, err := lookUp(variant)
	if err != nil {
		return nil, err
	}
	return v.Rules, nil
}

// Setup says how a game begins.
type Setup struct {
	// Variant is the game's name; "" is chess.
	Variant string
	// FEN is the first position; "" is the usual one, or in Chess960 the one that
	// Seed draws. It may stop after the board.
	FEN  string
	Seed uint64
}

// New starts a game.
func New(setup Setup) (*Game, error) {
	v, err := lookUp(setup.Variant)
	if err != nil {
		return nil, err
	}
	fen := strings.TrimSpace(setup.FEN)
	if fen == "" && v.Name == shuffled {
		number := rand.New(rand.NewPCG(setup.Seed, 0)).IntN(shuffledStarts)
		fen = standard.Chess960FEN(number, number)
	}
	if len(strings.Fields(fen)) == 1 {
		return fromBoardAlone(v.Rules, fen)
	}
	start, notes, err := v.Parse(cmp.Or(fen, v.Rules.StartFEN))
	if err != nil {
		return nil, err
	}
	g := &Game{record: position.NewGame(start), notes: notes}
	g.source.SetTag("Event", "Casual game")
	g.source.SetTag("Date", time.Now().Format("2006.01.02"))
	return g, nil
}

// Arrange starts a game from pieces placed by hand. A king and a rook that stand
// where they could have started may still castle.
func Arrange(variant string, pieces Pieces, turn position.Color) (*Game, error) {
	rules, err := RulesOf(variant)
	if err != nil {
		return nil, err
	}
	g, err := fromBoard(rules, pieces.placement(rules), turn)
	if err != nil {
		return nil, withoutFENWording(err)
	}
	return g, nil
}

// fromBoard starts a game from the first field of a FEN.
func fromBoard(rules *position.Rules, board string, turn position.Color) (*Game, error) {
	// The start's rights are claimed, and the board drops those that cannot hold.
	castling := "-"
	if castles(rules) {
		castling = "KQkq"
	}
	g, err := New(Setup{Variant: rules.Name, FEN: fmt.Sprintf("%s %c %s - 0 1", board, "wb"[turn], castling)})
	if err == nil {
		g.notes = nil
	}
	return g, err
}

// fromBoardAlone gives White the move, unless only Black can have it.
func fromBoardAlone(rules *position.Rules, board string) (*Game, error) {
	g, err := fromBoard(rules, board, position.White)
	if err != nil {
		if g, _ = fromBoard(rules, board, position.Black); g == nil {
			return nil, err
		}
	}
	note := fmt.Sprintf("the FEN gives only the board, so %v moves", g.Turn())
	if strings.Fields(g.FEN())[2] != "-" {
		note += ", and castling is allowed where king and rook are at home"
	}
	g.notes = []string{note}
	return g, nil
}

func castles(rules *position.Rules) bool { return strings.Fields(rules.StartFEN)[2] != "-" }

// withoutFENWording words the refusal of a position for a player who placed its
// pieces by hand, and never saw a FEN.
func withoutFENWording(refusal error) error {
	return fmt.Errorf("that position cannot be played: %s", strings.TrimPrefix(refusal.Error(), "bad FEN: "))
}

// PracticeFEN returns a chess position in which White, to move, has a king and a
// queen or rook against a lone king in the centre.
func PracticeFEN(piece position.Kind, seed uint64) (string, error) {
	if piece != position.Queen && piece != position.Rook {
		return "", fmt.Errorf("mating practice is with a queen or a rook, not a %v", piece)
	}
	rules := standard.Rules(false)
	chance := rand.New(rand.NewPCG(seed, 0))
	for {
		pieces := Pieces{
			rules.SquareAt(3+chance.IntN(2), 3+chance.IntN(2)):         position.NewPiece(position.Black, position.King),
			rules.SquareAt(chance.IntN(rules.Columns), 0):              position.NewPiece(position.White, piece),
			rules.SquareAt(chance.IntN(rules.Columns), chance.IntN(2)): position.NewPiece(position.White, position.King),
		}
		// Draw again if two pieces share a square, or Black would start in check.
		if g, err := New(Setup{FEN: pieces.placement(rules) + " w - - 0 1"}); err == nil && len(pieces) == 3 {
			return g.FEN(), nil
		}
	}
}
