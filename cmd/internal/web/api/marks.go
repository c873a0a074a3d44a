package api

import (
	"fmt"

	"halftwist/position/pgn"
)

// glyph is how a mark is shown. Many have words but no symbol.
type glyph struct{ sign, meaning string }

// glyphs are the marks that name no side: the PGN standard's, and from 140 those
// that ChessBase, Scid and ChessPad write.
var glyphs = map[pgn.Mark]glyph{
	0: {}, 1: {"!", "Good move"}, 2: {"?", "Mistake"}, 3: {"!!", "Brilliant move"}, 4: {"??", "Blunder"},
	5: {"!?", "Interesting move"}, 6: {"?!", "Dubious move"}, 7: {"□", "Forced move"}, 8: {"□", "Only move"}, 9: {"", "Worst move"},
	10: {"=", "Drawish position"}, 11: {"=", "Equal chances, quiet position"}, 12: {"=", "Equal chances, active position"}, 13: {"∞", "Unclear position"},
	140: {"∆", "With the idea"}, 141: {"∇", "Aimed against"}, 142: {"⌓", "Better is"}, 143: {"≤", "Worse is"},
	144: {"=", "Equivalent is"}, 145: {"RR", "Editor's remark"}, 146: {"N", "Novelty"},
	201: {"", "Diagram"}, 220: {"", "Diagram"}, 221: {"", "Diagram, from Black's side"},
	238: {"○", "Space advantage"}, 239: {"⇔", "File"}, 240: {"⇗", "Diagonal"}, 241: {"⊞", "Centre"}, 242: {"⟫", "Kingside"},
	243: {"⟪", "Queenside"}, 244: {"✕", "Weak point"}, 245: {"⊥", "Ending"}, 246: {"", "Bishop pair"}, 247: {"", "Opposite-coloured bishops"},
	248: {"", "Same-coloured bishops"}, 249: {"", "Connected pawns"}, 250: {"", "Isolated pawns"}, 251: {"", "Doubled pawns"},
	252: {"", "Passed pawn"}, 253: {"", "Pawn majority"}, 254: {"", "With"}, 255: {"", "Without"},
}

// sided are the standard's marks that come in pairs, by White's number. Black's is the next.
var sided = map[pgn.Mark]glyph{
	14: {"⩲", "is slightly better"}, 16: {"±", "is clearly better"}, 18: {"+-", "is winning"}, 20: {"+-", "has a crushing advantage"},
	22: {"⨀", "is in zugzwang"},
	24: {"○", "has a little more space"}, 26: {"○", "has more space"}, 28: {"○", "has far more space"},
	30: {"⟳", "is a little ahead in development"}, 32: {"⟳", "is ahead in development"}, 34: {"⟳", "is far ahead in development"},
	36: {"↑", "has the initiative"}, 38: {"↑", "has a lasting initiative"}, 40: {"→", "has the attack"},
	42: {"", "has too little compensation"}, 44: {"=/∞", "has enough compensation"}, 46: {"=/∞", "has more than enough compensation"},
	48: {"", "has a little more of the centre"}, 50: {"", "has more of the centre"}, 52: {"", "rules the centre"},
	54: {"", "has a little more of the kingside"}, 56: {"", "has more of the kingside"}, 58: {"", "rules the kingside"},
	60: {"", "has a little more of the queenside"}, 62: {"", "has more of the queenside"}, 64: {"", "rules the queenside"},
	66: {"", "has a weak back rank"}, 68: {"", "has a safe back rank"}, 70: {"", "has an exposed king"}, 72: {"", "has a safe king"},
	74: {"", "has a badly placed king"}, 76: {"", "has a well placed king"},
	78: {"", "has very weak pawns"}, 80: {"", "has weak pawns"}, 82: {"", "has strong pawns"}, 84: {"", "has very strong pawns"},
	86: {"", "has a badly placed knight"}, 88: {"", "has a well placed knight"}, 90: {"", "has a badly placed bishop"}, 92: {"", "has a well placed bishop"},
	94: {"", "has a badly placed rook"}, 96: {"", "has a well placed rook"}, 98: {"", "has a badly placed queen"}, 100: {"", "has a well placed queen"},
	102: {"", "has poorly coordinated pieces"}, 104: {"", "has well coordinated pieces"},
	106: {"", "played the opening very badly"}, 108: {"", "played the opening badly"}, 110: {"", "played the opening well"}, 112: {"", "played the opening very well"},
	114: {"", "played the middlegame very badly"}, 116: {"", "played the middlegame badly"}, 118: {"", "played the middlegame well"}, 120: {"", "played the middlegame very well"},
	122: {"", "played the ending very badly"}, 124: {"", "played the ending badly"}, 126: {"", "played the ending well"}, 128: {"", "played the ending very well"},
	130: {"⇆", "has some counterplay"}, 132: {"⇆", "has counterplay"}, 134: {"⇆", "has decisive counterplay"},
	136: {"⊕", "is short of time"}, 138: {"⊕", "is in severe time trouble"},
}

// blackSigns are the symbols that change with the side.
var blackSigns = map[string]string{"⩲": "⩱", "±": "∓", "+-": "-+"}

func glyphOf(mark pgn.Mark) glyph {
	if g, ok := glyphs[mark]; ok {
		return g
	}
	g, ok := sided[mark&^1]
	switch {
	case !ok:
		return glyph{meaning: fmt.Sprintf("Another program's mark, number %d", mark)}
	case mark%2 == 0:
		return glyph{g.sign, "White " + g.meaning}
	case blackSigns[g.sign] != "":
		g.sign = blackSigns[g.sign]
	}
	return glyph{g.sign, "Black " + g.meaning}
}
