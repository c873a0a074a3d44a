package terminal

import (
	"context"
	"strings"
)

// guide is what a player is told about one game.
type guide struct {
	// examples are first moves for White and for Black.
	examples [2]string
	// typing says how to type a move, and rules how the game is played.
	typing, rules string
}

const (
	chessTyping = `Type a move as E2E4, e2-e4 or Nf3. A pawn becomes a queen unless you name a
piece (e7e8n). `
	chessPieces = `King    one step in any direction, never into check
Queen   any distance in a straight line or along a diagonal
Rook    any distance in a straight line
Bishop  any distance along a diagonal
Knight  two squares one way and one aside, over any pieces between
Pawn    one square forward, or two on its first move; it captures one forward
        and aside, also a pawn that has just passed that square (en passant),
        and on the last row it becomes a queen, rook, bishop or knight
`
	chessCastling = `Neither may have moved, their way must be clear, and the king may not start
in, cross or land in check.
`
	chessEndings = `Checkmate wins. Stalemate is a draw, as are a position that stands for the third
time, 50 moves each without a capture or a pawn move, and too few pieces to mate.`
)

// guideTo returns the guide to a variant, which is empty for one that has none.
func guideTo(variant string) guide {
	return map[string]guide{
		"chess": {
			examples: [2]string{"e2e4 or Nf3", "e7e5 or Nf6"},
			typing:   chessTyping + "To castle, move the king (e1g1 or O-O).",
			rules:    chessPieces + "To castle, the king goes two squares toward a rook, which jumps over it.\n" + chessCastling + chessEndings,
		},
		"chess960": {
			examples: [2]string{"e2e4 or d4", "e7e5 or d5"},
			typing:   chessTyping + "To castle, move the king onto its rook, or type O-O or O-O-O.",
			rules: "Chess960 is chess with the back row shuffled.\n" + chessPieces +
				"Castling puts the king and the rook where it does in chess: on g and f, or c and d.\n" + chessCastling + chessEndings,
		},
		"mobius": {
			examples: [2]string{"b3b5 or b1c79", "b43b45 or b41c39"},
			typing: `Möbius Chess is played on one loop of 80 rows, 4 columns wide. A piece that crosses
a seam (rows 40-41 or 80-1) comes out in the mirrored column. Pawns walk the way
of their arrows, and queen on the other side's back row. Stalemating scores 3/4.
Type a move as b3b5, a1-d79 or Rb20; primes (d′79) are optional.`,
			rules: `The board is both faces of a Möbius strip: one loop of 80 rows, 4 columns wide,
shown as two panels. They join at two seams: row 40 meets row 41, and row 80
meets row 1. A piece that crosses a seam comes out in the mirrored column, so a and
d swap, and b and c. Nothing wraps sideways.
King   one step in any direction; there is no castling
Rook   sideways, or any distance along its column, either way round the loop
Queen  as a rook, or along a diagonal
Pawn   one row the way of its arrow, or two on its first move; it captures one
       row on and one column aside, never en passant, and becomes a queen on the
       other side's back row: 42 for White, 2 for Black
One rook or queen can check from both directions, and then no block helps.
Checkmate wins. Giving stalemate scores 3/4, and the side with no move 1/4. A draw
is a position that stands for the third time, 100 moves each without a capture or
a pawn move, or bare kings.`,
		},
	}[variant]
}

func (s *session) help(context.Context, string) error {
	s.say("%s\nCH is check, MT mate.", guideTo(s.game.Variant()).typing)
	for _, c := range commands() {
		if c.purpose != "" {
			s.say("  %-22s  %s", strings.TrimSpace(c.name+" "+c.arguments), c.purpose)
		}
	}
	return nil
}

func (s *session) rules(context.Context, string) error {
	s.say("%s", guideTo(s.game.Variant()).rules)
	return nil
}
