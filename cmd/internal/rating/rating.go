package rating

import (
	"errors"
	"slices"
)

// Bound qualifies a rating that rests on games which all went one way.
type Bound string

// The bounds. An ordinary rating has none.
const (
	AtLeast Bound = "lower"
	AtMost  Bound = "upper"
	// Loose is a player that lost every game to some and won every game against others.
	Loose Bound = "loose"
)

// Mark returns the sign that stands before such a rating.
func (b Bound) Mark() string { return map[Bound]string{AtLeast: ">", AtMost: "<", Loose: "~"}[b] }

// Estimate is a figure in Elo, and half the width of its 95% interval.
type Estimate struct{ Elo, Error float64 }

// Rating is one player's.
type Rating struct {
	Estimate
	Bound Bound
	// Group counts from 0, the largest. Ratings of different groups cannot be compared.
	Group int
}

// Ratings is the outcome of a fit.
type Ratings struct {
	// Players is indexed by their numbers.
	Players []Rating
	Groups  int
	// Advantage is White's. It is nil, and taken as zero, if the games cannot tell it:
	// when they are few, or one player always has White.
	Advantage *Estimate
}

// ErrTwoAnchors refuses anchors that could contradict each other.
var ErrTwoAnchors = errors.New("two anchors are linked by games, and a group of players can have only one")

// Fit rates the players numbered below the given count. anchors fixes some
// players' ratings, and their groups' errors are then measured from them. Any
// other group averages zero, leaving out the players that have a Bound.
func (p *Pool) Fit(players int, anchors map[int]float64) (Ratings, error) {
	groups, circles := findGroups(players, p.pairings), findCircles(players, p.pairings)
	ratings := Ratings{Players: make([]Rating, players), Groups: len(groups)}
	bases, held := make([][]int, len(groups)), make([]int, len(groups))
	for g, group := range groups {
		core := circles.core(group)
		anchored := slices.DeleteFunc(slices.Clone(group), func(player int) bool {
			_, isAnchor := anchors[player]
			return !isAnchor
		})
		switch {
		case len(anchored) > 1:
			return Ratings{}, ErrTwoAnchors
		case len(anchored) == 1:
			bases[g] = anchored
		case len(core) > 0:
			bases[g] = core
		default:
			bases[g] = group
		}
		held[g] = bases[g][0]
		for _, player := range group {
			rating := &ratings.Players[player]
			rating.Group, rating.Elo = g, anchors[held[g]]
			if len(group) > 1 && (len(core) == 0 || circles.of[player] != circles.of[core[0]]) {
				rating.Bound = circles.bound(player)
			}
		}
	}
	if len(p.pairings) == 0 {
		return ratings, nil
	}
	m := fit(players, p.pairings, circles.share, held)
	withAdvantage := m.tellsAdvantage(len(groups))
	if !withAdvantage {
		held = slices.Concat(held, []int{players}) // the advantage is the last unknown
		m = fit(players, p.pairings, circles.share, held)
	}
	bars := m.errors(groups, bases, len(m.strengths)-len(held))
	m.strengths.centre(groups, bases)
	for player := range ratings.Players {
		ratings.Players[player].Elo += eloPerUnit * m.strengths[player]
		ratings.Players[player].Error = eloPerUnit * bars[player]
	}
	if withAdvantage {
		ratings.Advantage = &Estimate{eloPerUnit * *m.strengths.advantage(), eloPerUnit * *bars.advantage()}
	}
	return ratings, nil
}
