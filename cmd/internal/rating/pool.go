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
}

// Pool holds results. The zero value is empty.
type Pool struct {
	pairings []Pairing
	places   map[[2]int]int
}

// Add counts a game between two different players.
func (p *Pool) Add(white, black int, whiteShare position.Share) {
	if p.places == nil {
		p.places = map[[2]int]int{}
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
}

// Pairings returns the sums, which must not be changed.
func (p *Pool) Pairings() []Pairing { return p.pairings }
