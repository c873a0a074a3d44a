package search

import (
	"halftwist/position"
	"halftwist/search/internal/keys"
)

type stage uint8

// A picker's stages, in order.
const (
	giveTTMove stage = iota
	generateNoisy
	giveWinners
	generateQuiets
	giveQuiets
	giveLosers
	giveAlike
)

// picker gives each legal move once, most promising first. It works in stages
// and selects instead of sorting, because most nodes need only a move or two. It
// prefetches each move's entry in the TT as soon as it has chosen the move.
type picker struct {
	// moves[:waiting] are what the current stage has still to give.
	moves []position.Move
	keys  []int32
	// ratings are the board's, for the quiet moves.
	ratings []int32
	waiting int
	// losing[:losers] are the captures put off because they lose material.
	losing              []position.Move
	losers, losersGiven int

	ttMove, killer position.Move
	// onDeck is the next quiet move to give.
	onDeck position.Move
	// rating is that of the last move given, if it came from the quiet stage.
	rating, onDeckRating int32
	stage                stage
	// noisyOnly gives the noisy moves alone, without weighing their exchanges.
	noisyOnly bool
	noQuiets  bool
	// noAlike drops the quiet moves that the board finds alike.
	noAlike bool
}

func (p *picker) start(ttMove, killer position.Move) {
	p.ttMove, p.killer, p.stage = ttMove, killer, giveTTMove
	p.losers, p.losersGiven, p.noisyOnly, p.noQuiets, p.noAlike = 0, 0, false, false, false
}

func (p *picker) startNoisy(ttMove position.Move) {
	if !ttMove.IsNoisy() {
		ttMove = position.NoMove
	}
	p.start(ttMove, position.NoMove)
	p.noisyOnly, p.noQuiets = true, true
}

func (p *picker) skipQuiets() { p.noQuiets = true }

func (p *picker) givingLosers() bool { return p.stage == giveLosers }

// next returns the next move, or NoMove after the last.
func (p *picker) next(w *worker, f *frame) position.Move {
	switch p.stage {
	case giveTTMove:
		p.stage = generateNoisy
		if p.ttMove != position.NoMove {
			w.prefetch(p.ttMove)
			return p.ttMove
		}
		fallthrough
	case generateNoisy:
		p.waiting = w.pos.Generate(position.Noisy, p.moves)
		w.scoreNoisy(p.moves[:p.waiting], p.keys)
		p.stage = giveWinners
		fallthrough
	case giveWinners:
		if m := p.nextWinner(w); m != position.NoMove {
			return m
		}
		p.stage = generateQuiets
		if p.killer != position.NoMove && p.killer != p.ttMove && !p.noQuiets && w.pos.Resolve(p.killer) == p.killer {
			w.prefetch(p.killer)
			return p.killer
		}
		fallthrough
	case generateQuiets:
		if !p.noQuiets {
			w.history.prefetchRatings(f, w.state.Turn)
			p.waiting = w.pos.GenerateDistinct(p.moves, p.ratings)
			w.scoreQuiets(f, p.moves[:p.waiting], p.ratings, p.keys)
			p.readyNextQuiet(w)
		}
		p.stage = giveQuiets
		fallthrough
	case giveQuiets:
		if m := p.onDeck; !p.noQuiets && m != position.NoMove {
			p.rating = p.onDeckRating
			p.readyNextQuiet(w)
			return m
		}
		p.stage = giveLosers
		fallthrough
	case giveLosers:
		if p.losersGiven < p.losers {
			p.losersGiven++
			return p.losing[p.losersGiven-1]
		}
		if p.noQuiets || !w.rules.ManyMoves {
			return position.NoMove
		}
	}
	return p.nextAlike(w)
}

// nextWinner returns the best noisy move that holds its own in the exchange. The
// better a capture's score, the more it may seem to lose.
func (p *picker) nextWinner(w *worker) position.Move {
	const scorePerCentipawn = 64
	for p.waiting > 0 {
		key := keys.GreatestOfFew(p.keys[:p.waiting])
		m := p.take(key & keys.IndexMask)
		if m == p.ttMove {
			continue
		}
		if w.prefetch(m); p.noisyOnly || w.pos.SEE(m, -int(key>>keys.IndexBits)/scorePerCentipawn) {
			return m
		}
		p.losing[p.losers] = m
		p.losers++
	}
	return position.NoMove
}

// readyNextQuiet selects a move ahead, so that its entry in the TT has arrived
// by the time the move before it has been searched.
func (p *picker) readyNextQuiet(w *worker) {
	for p.waiting > 0 {
		index := keys.Greatest(p.keys[:p.waiting]) & keys.IndexMask
		p.onDeckRating, p.ratings[index] = p.ratings[index], p.ratings[p.waiting-1]
		if p.onDeck = p.take(index); p.onDeck != p.ttMove && p.onDeck != p.killer {
			w.prefetch(p.onDeck)
			return
		}
	}
	p.onDeck = position.NoMove
}

// take removes a waiting move, and puts the last in its place.
func (p *picker) take(index int32) position.Move {
	p.waiting--
	m := p.moves[index]
	p.moves[index], p.keys[index] = p.moves[p.waiting], p.keys[p.waiting]&^keys.IndexMask|index
	return m
}

// scoreNoisy orders by the victim, and then by how such captures have fared.
func (w *worker) scoreNoisy(moves []position.Move, into []int32) {
	const scorePerVictimCentipawn = 16
	h, values := &w.history, &w.rules.Values
	into = into[:len(moves)]
	for i, m := range moves {
		gain := values[m.Captured()] + when(m.Special() == position.Promote(position.Queen), values[position.Queen])
		into[i] = int32((gain*scorePerVictimCentipawn+int(*h.capture(m)))<<keys.IndexBits | i)
	}
}

// scoreQuiets orders by how each move has fared, in general, with these pawns and after
// the moves that led here, and by the board's move policy.
func (w *worker) scoreQuiets(f *frame, moves []position.Move, ratings, into []int32) {
	h := &w.history
	var by keys.Histories
	by.Butterfly, by.Threats = h.butterfliesOf(w.state.Turn), w.pos.Threats()
	one, two, four := f.continued()
	by.One, by.Two, by.Four = h.after(one), h.after(two), h.after(four)
	by.Pawns, by.FirstSlot, by.PolicyWorth = h.withPawns(f), &h.firstSlot, int32(w.params.PolicyWorth)
	by.Score(moves, ratings, into)
}
