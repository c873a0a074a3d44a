package tactics

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/dustin/go-humanize/english"

	"halftwist/position"
	"halftwist/search"
)

// Every sentence is made of these phrases, which lets Pattern tell it from a person's.
const (
	letsMate      = "that lets <side> mate in <number> with <moves>"
	leaves        = "that leaves <side> <piece> undefended: <moves> takes a hanging <kind>"
	letsTake      = "that lets <side> <kind> take <side> <piece>: <moves> takes a hanging <kind>"
	allows        = "that allows <moves>"
	losesMaterial = "that loses <gain> to <moves>"
	allowsDraw    = "that allows <draw>"

	hadMate      = "<side> had mate in <number> with <moves>"
	couldTake    = "<side> could have taken <side> <piece> with <moves>, a hanging <kind>"
	missed       = "<side> missed <moves>"
	couldWin     = "<side> could have won <gain> with <moves>"
	stronger     = "<moves> was stronger"
	muchStronger = "<moves> was much stronger"

	hasMate = "<side> has mate in <number> with <moves>"

	// These follow one of the above, the first two to lead on to a second motif.
	also, then = ", and", ", then <moves>,"

	forks     = " a fork: the <piece> attacks <pieces>"
	pins      = " a pin: the <piece> pins the <piece> to the <piece>"
	skewers   = " a skewer: the <piece> attacks the <piece> and, behind it, the <piece>"
	discovers = " a discovered attack: the <piece> now attacks the <piece>"
	checks    = " a double check: the <piece> joins in against the <piece>"
	traps     = " a trapped piece: the <piece> has no safe move"
	removes   = " a removed defender: the <piece> no longer guards the <piece>"
	promotes  = " a promotion on <square>"
	shutIn    = " as the <piece> is shut in by its own pieces"
	backRank  = " a back-rank mate: the <piece> is shut in by its own pieces"
)

const (
	// mostMotifs is how many are put into words for one line.
	mostMotifs = 2
	// wideGap is the centipawns by which a move is much stronger.
	wideGap = 150
)

var blank = regexp.MustCompile(`<\w+>`)

// Pattern returns a regular expression for the whole of what Words can say.
var Pattern = sync.OnceValue(func() string {
	const (
		square = `[a-z]\d+`
		move   = `(?:[KQRBN]?[a-z]?\d*x?` + square + `(?:=[QRBN])?|O-O(?:-O)?)[+#]?`
		kind   = `(?:pawn|knight|bishop|rook|queen|king|piece)`
		piece  = kind + ` on ` + square
	)
	blanks := strings.NewReplacer(
		"<side>", `(?:White|Black)(?:'s)?`, "<number>", `\d+`, "<square>", square, "<kind>", kind, "<piece>", piece,
		"<moves>", move+`(?: `+move+`)*`, "<pieces>", `the `+piece+`(?:(?:,| and) the `+piece+`)+`,
		"<gain>", `(?:a pawn|material)`, "<draw>", `(?:stalemate|a draw by (?:repetition|insufficient material|the \d+-move rule))`)
	oneOf := func(phrases ...string) string { return `(?:` + blanks.Replace(strings.Join(phrases, "|")) + `)` }
	clause := oneOf(letsMate, leaves, letsTake, allows, losesMaterial, allowsDraw, hadMate, couldTake, missed, couldWin, stronger, muchStronger, hasMate) +
		`(?:` + oneOf(",", also, then) + oneOf(forks, pins, skewers, discovers, checks, traps, removes, promotes, backRank, shutIn) + `)*`
	return clause + `(?:; ` + clause + `)?`
})

// fill puts words into a phrase's blanks, in order.
func fill(phrase string, words ...any) string {
	return fmt.Sprintf(blank.ReplaceAllString(phrase, "%v"), words...)
}

// Voice is who is speaking: each side's name, and the word for what is theirs.
type Voice struct{ Mover, Movers, Other, Others string }

// Onlooker names the sides by their colours.
func Onlooker(mover position.Color) Voice {
	return Voice{mover.String(), mover.String() + "'s", mover.Other().String(), mover.Other().String() + "'s"}
}

// String is such as "knight on e7".
func (p Piece) String() string { return p.Name + " on " + p.At }

// Words gives the reason as a sentence, without a capital or a full stop. Where the
// lines win nothing, it says only which move was stronger.
func (r Reason) Words(v Voice) string {
	var clauses []string
	if refutation := r.Refutation(v); refutation != "" {
		clauses = append(clauses, refutation)
	}
	if r.missed.course != nil {
		clauses = append(clauses, r.missed.asMissed(v))
	}
	switch better := position.FormatSAN(r.before.Clone(), r.better); {
	case clauses != nil:
		return strings.Join(clauses, "; ")
	case r.gap >= wideGap:
		return fill(muchStronger, better)
	default:
		return fill(stronger, better)
	}
}

// Refutation is the part of Words that does not give the best move away. It may be "".
func (r Reason) Refutation(v Voice) string {
	switch {
	case r.allowed.course != nil:
		return r.allowed.asAllowed(v)
	case r.draw != position.Ongoing:
		return fill(allowsDraw, drawName(r.draw, r.before.Rules()))
	}
	return ""
}

// Describe tells how the side to move wins in a line, as in "Nc7+, a fork: the knight
// on c7 attacks the king on e8 and the rook on a8". It returns "" if there is no motif.
func Describe(pos position.Position, line search.Line) string {
	mate, _ := line.Score.Mate()
	w := findWin(pos, line.PV, mate, 0)
	if w.motifs == nil {
		return ""
	}
	return w.withMotifs(func(moves string) string {
		switch first := w.motifs[0]; {
		case mate > 0:
			return fmt.Sprintf("mate in %d with %s", mate, moves)
		case first.Theme == HangingPiece:
			return fmt.Sprintf("%s takes the hanging %v", moves, first.Targets[0])
		}
		return moves
	})
}

// Finish tells of the mate that the side to move gives in a line.
func Finish(pos position.Position, line search.Line) string {
	mate, _ := line.Score.Mate()
	return findWin(pos, line.PV, mate, 0).withMotifs(func(moves string) string { return fill(hasMate, pos.State().Turn, mate, moves) })
}

func drawName(rule position.Reason, rules *position.Rules) string {
	switch rule {
	case position.Stalemate:
		return "stalemate"
	case position.Repetition:
		return "a draw by repetition"
	case position.NoProgress:
		return fmt.Sprintf("a draw by the %d-move rule", rules.NoProgressPlies/2)
	}
	return "a draw by insufficient material"
}

func (w win) asAllowed(v Voice) string {
	switch {
	case w.mate > 0:
		return w.withMotifs(func(moves string) string { return fill(letsMate, v.Other, w.mate, moves) })
	case w.motifs == nil:
		return fill(losesMaterial, w.gainName(), w.san(0, w.end))
	case w.motifs[0].Theme != HangingPiece:
		return w.withMotifs(func(moves string) string { return fill(allows, moves) })
	}
	prey := w.motifs[0].Targets[0]
	return w.withMotifs(func(moves string) string {
		// Asked after the capture, so that a defender behind the captor counts.
		if len(w.at[1].Attackers(prey.Square, w.attacker.Other())) == 0 {
			return fill(leaves, v.Movers, prey, moves, pieceOrPawn(prey))
		}
		return fill(letsTake, v.Others, w.at[0].kindAt(w.moves[0].From()), v.Movers, prey, moves, pieceOrPawn(prey))
	})
}

func (w win) asMissed(v Voice) string {
	switch {
	case w.mate > 0:
		return w.withMotifs(func(moves string) string { return fill(hadMate, v.Mover, w.mate, moves) })
	case w.motifs == nil:
		return fill(couldWin, v.Mover, w.gainName(), w.san(0, w.end))
	case w.motifs[0].Theme != HangingPiece:
		return w.withMotifs(func(moves string) string { return fill(missed, v.Mover, moves) })
	}
	prey := w.motifs[0].Targets[0]
	return w.withMotifs(func(moves string) string { return fill(couldTake, v.Mover, v.Others, prey, moves, pieceOrPawn(prey)) })
}

func (w win) gainName() string {
	if w.material == w.pawn && w.moves[w.end].Captured() == position.Pawn {
		return "a pawn"
	}
	return "material"
}

func pieceOrPawn(p Piece) string {
	if p.Piece.Kind() == position.Pawn {
		return "pawn"
	}
	return "piece"
}

// withMotifs gives lead the moves up to the first motif, and goes on to name the motifs.
func (w win) withMotifs(lead func(moves string) string) string {
	motifs, told := w.motifs, w.motifs[0].Ply
	if w.mate > plainMate {
		// A long mate is told by its first move, and by a motif that starts there.
		motifs, told = motifs[1:], 0
		if len(motifs) > 0 && motifs[0].Theme != HangingPiece {
			told = motifs[0].Ply
		}
	}
	text, joint := lead(w.san(0, told)), ","
	motifs = slices.DeleteFunc(slices.Clone(motifs), func(m Motif) bool { return m.Theme == Mate && !m.shutIn })
	for _, m := range motifs[:min(len(motifs), mostMotifs)] {
		if m.Ply > told {
			joint, told = fill(then, w.san(told+1, m.Ply)), m.Ply
		}
		if m.Theme != HangingPiece {
			text += joint + m.phrase()
		}
		joint = also
	}
	return text
}

// san writes the moves from one ply to another, both included.
func (c *course) san(first, last int) string {
	return strings.Join(position.FormatLine(c.at[first].Position, c.moves[first:last+1]), " ")
}

func (m Motif) phrase() string {
	switch m.Theme {
	case Fork:
		var targets []string
		for _, target := range m.Targets {
			targets = append(targets, "the "+target.String())
		}
		return fill(forks, m.By, english.WordSeries(targets, "and"))
	case Pin:
		return fill(pins, m.By, m.Targets[0], m.Targets[1])
	case Skewer:
		return fill(skewers, m.By, m.Targets[0], m.Targets[1])
	case DiscoveredAttack:
		return fill(discovers, m.By, m.Targets[0])
	case DoubleCheck:
		return fill(checks, m.By, m.Targets[0])
	case TrappedPiece:
		return fill(traps, m.Targets[0])
	case RemovedDefender:
		return fill(removes, m.Targets[0], m.Targets[1])
	case Mate:
		return fill(shutIn, m.Targets[0])
	case BackRankMate:
		return fill(backRank, m.Targets[0])
	}
	return fill(promotes, m.By.At)
}
