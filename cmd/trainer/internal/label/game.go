package label

import (
	"math/rand/v2"
	"slices"

	"halftwist/cmd/trainer/internal/dataset"
	"halftwist/eval"
	"halftwist/position"
	"halftwist/variants/standard"
)

// Scores are in the teacher's units, of which a pawn is about 360.
const (
	// A ply tries its good captures and Job.Tries other moves. It tries some more while
	// none comes within disappointment of what the last ply expected.
	disappointment = 70
	mostExtraTries = 7
	// whim is how far chance may lift a move's rating, and losingCapture is the lowest rating.
	whim, losingCapture = 40, -100
	// In one of so many plies the first move is drawn blindly.
	blindPlies = 2
	// regret is how much a move must turn out to lose, to be taken back.
	regret = 80

	// In half of the games a side that gets further ahead than this gives some of
	// it back, which makes for long games and odd balances of material.
	generousLead = 500

	// A game ends, each ply, with chance endChance once it is beyond decided.
	decided   = 1000
	endChance = 0.12
	// Small endings would drag on, so they end with a lower chance.
	fewPieces       = 10
	fewPiecesChance = 0.02
	// It also ends after this long without a capture or pawn move, or in all.
	maxIdlePlies, maxPlies = 20, 260
)

// player plays one-ply games by its guide's scores, and has the teacher label some of
// the lines that it tries. Those stray from the game as a search does, into bad moves
// and lost pieces, and the best of them lean to where the guide is too hopeful.
type player struct {
	teacher Scorer
	guide   eval.Evaluator
	books   []Book
	tries   int
	keep    float64
	random  *rand.Rand
	board   *standard.Board
	records dataset.Records
	moves   [maxQuietPly + 1][512]position.Move
	ratings [512]int32
	// path and changes are of the line being tried.
	path    [maxQuietPly]position.Move
	changes [maxQuietPly]position.Change
	// lines are this ply's, and passedOver those of the last ply that were not played.
	lines, passedOver []line
	waiting           []candidate
}

// line is a move, its score for the mover, and the position that stands for it.
type line struct {
	move  position.Move
	score int
	leaf  leaf
}

// candidate is a move that has not been tried yet.
type candidate struct {
	move position.Move
	hope int
}

func (p *player) playGame() {
	p.board, p.passedOver = p.opening(), p.passedOver[:0]
	state, aim := p.board.State(), [2]int{generousLead, infinite}[p.random.IntN(2)]
	var played line
	for range maxPlies {
		if state.Dead || state.Reversible > maxIdlePlies {
			return
		}
		if p.tryMoves(-played.score); len(p.lines) == 0 {
			return
		}
		p.keepLines()
		if p.regrets(played, aim) {
			p.board.Unmake(played.move)
			p.lines, p.passedOver = p.passedOver, p.lines
		}
		chosen := closestLine(p.lines, aim)
		played = p.lines[chosen]
		if lot := p.random.Float64(); abs(played.score) > decided && lot < endChance || state.Pieces <= fewPieces && lot < fewPiecesChance {
			return
		}
		position.Play(p.board, played.move)
		p.lines, p.passedOver = p.passedOver, slices.Delete(p.lines, chosen, chosen+1)
	}
}

// regrets reports that the best answer to a move leaves it well below its promise,
// and below a move that was passed over.
func (p *player) regrets(played line, aim int) bool {
	outcome := -p.lines[closestLine(p.lines, infinite)].score
	return len(p.passedOver) > 0 && outcome+regret < min(played.score, p.passedOver[closestLine(p.passedOver, aim)].score, aim)
}

func abs(x int) int { return max(x, -x) }

// tryMoves fills p.lines.
func (p *player) tryMoves(expected int) {
	p.lines, p.waiting = p.lines[:0], p.waiting[:0]
	p.guide.Reset(p.board)
	best, moves := -infinite, p.moves[0][:]
	for i, m := range moves[:p.board.GenerateDistinct(moves, p.ratings[:])] {
		p.waiting = append(p.waiting, candidate{m, int(p.ratings[i]) + p.random.IntN(whim)})
	}
	for _, m := range moves[:p.board.Generate(position.Noisy, moves)] {
		if p.board.SEE(m, 0) {
			best = max(best, p.try(m))
		} else {
			p.waiting = append(p.waiting, candidate{m, losingCapture})
		}
	}
	for tried := range min(len(p.waiting), p.tries+mostExtraTries) {
		if tried >= p.tries && best >= expected-disappointment {
			return
		}
		best = max(best, p.try(p.nextCandidate(tried == 0 && p.random.IntN(blindPlies) == 0)))
	}
}

func (p *player) try(m position.Move) int {
	tried := line{move: m}
	tried.score = p.scoreMove(m, 0, &tried.leaf)
	p.lines = append(p.lines, tried)
	return tried.score
}

// nextCandidate takes the most hopeful move off the waiting list, or blindly any.
func (p *player) nextCandidate(blind bool) position.Move {
	chosen, last := p.random.IntN(len(p.waiting)), len(p.waiting)-1
	for i := 0; !blind && i <= last; i++ {
		if p.waiting[i].hope > p.waiting[chosen].hope {
			chosen = i
		}
	}
	m := p.waiting[chosen].move
	p.waiting[chosen], p.waiting = p.waiting[last], p.waiting[:last]
	return m
}

// closestLine returns the index of the line whose score is nearest to aim.
func closestLine(lines []line, aim int) (closest int) {
	for i := range lines {
		if abs(lines[i].score-aim) < abs(lines[closest].score-aim) {
			closest = i
		}
	}
	return closest
}
