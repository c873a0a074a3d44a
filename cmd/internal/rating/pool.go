package rating

import "halftwist/position"

// Pairing sums the games of two players with one choice of colours.
type Pairing struct {
	// White and Black are players' numbers, from 0.
	White, Black int
	Games        int
	// Points is White's.
	Points float64

	// squares sums the square of White's share in each game.
	squares float64
	// twins counts the ordered pairs of games that repeat each other.
	twins float64
}

// copies is how many games are worth one that is independent (Kish's design effect).
// If every game was played three times it is three.
func (p *Pairing) copies() float64 { return 1 + p.twins/float64(p.Games) }

// sameGame identifies games that repeat each other.
type sameGame struct {
	moves   uint64
	pairing int32
	share   position.Share
}

// Pool holds results. The zero value is empty.
type Pool struct {
	pairings []Pairing
	places   map[[2]int]int
	played   map[sameGame]int32
	repeats  int
}

// Add counts a game between two different players. moves is the same for games that
// repeat move for move, which count in the ratings but do not narrow the errors. It
// is 0 if the moves are unknown.
func (p *Pool) Add(white, black int, whiteShare position.Share, moves uint64) {
	if p.places == nil {
		p.places, p.played = map[[2]int]int{}, map[sameGame]int32{}
	}
	place, met := p.places[[2]int{white, black}]
	if !met {
		place = len(p.pairings)
		p.places[[2]int{white, black}] = place
		p.pairings = append(p.pairings, Pairing{White: white, Black: black})
	}
	pairing, points := &p.pairings[place], whiteShare.Points()
	pairing.Games++
	pairing.Points += points
	pairing.squares += points * points
	if game := (sameGame{moves, int32(place), whiteShare}); moves != 0 {
		earlier := p.played[game]
		p.played[game]++
		pairing.twins += 2 * float64(earlier)
		p.repeats += int(min(earlier, 1))
	}
}

// Repeats returns the number of games that repeat an earlier one.
func (p *Pool) Repeats() int { return p.repeats }

// Pairings returns the sums, which must not be changed.
func (p *Pool) Pairings() []Pairing { return p.pairings }
