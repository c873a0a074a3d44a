package label

import (
	"slices"

	"halftwist/position"
)

const (
	packedSize = 24
	// otherLines is how many lines of a ply are kept beside the best, on average.
	otherLines = 1.5
	// A lopsided score teaches little, so it is kept with only this chance.
	lopsided, lopsidedChance = 700, 1.0 / 3
)

// leaf is the moves from the game's position to one worth a label. It has none
// if the line ended in a mate or a draw.
type leaf struct {
	moves [maxQuietPly]position.Move
	plies int
}

// keepLines labels the best line and a few others, or the share p.keep of those. It
// keeps fewer from openings, which every game passes through.
func (p *player) keepLines() {
	share := p.keep * min(1, 0.5+float64(32-p.board.State().Pieces)/12)
	best := closestLine(p.lines, infinite)
	for i := range p.lines {
		chance := share
		if i != best {
			chance *= min(otherLines/float64(len(p.lines)-1), 1)
		}
		if abs(p.lines[i].score) > lopsided {
			chance *= lopsidedChance
		}
		if found := &p.lines[i].leaf; found.plies > 0 && p.random.Float64() < chance {
			p.label(found.moves[:found.plies])
		}
	}
}

func (p *player) label(moves []position.Move) {
	for _, m := range moves {
		position.Play(p.board, m)
	}
	var packed [packedSize]byte
	p.records.Add(p.board.AppendPacked(packed[:0]), p.teacher.Score(p.board))
	for _, m := range slices.Backward(moves) {
		p.board.Unmake(m)
	}
}
