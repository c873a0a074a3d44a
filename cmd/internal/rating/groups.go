package rating

import (
	"math"
	"slices"
)

// A group is players linked by games, directly or through others. Only their
// ratings can be compared.
//
// A circle is the part of a group in which everyone has taken points from everyone
// else, again directly or through others. Between two circles every game went the
// same way, so the likeliest gap between them is infinite.

// components labels the strongly connected components of a graph, given each
// player's arrows and the same arrows reversed (Kosaraju's algorithm).
func components(forward, backward [][]int) (labels []int, count int) {
	var finished []int
	var walk func(arrows [][]int, player, label int)
	walk = func(arrows [][]int, player, label int) {
		labels[player] = label
		for _, next := range arrows[player] {
			if labels[next] < 0 {
				walk(arrows, next, label)
			}
		}
		finished = append(finished, player)
	}
	labels = slices.Repeat([]int{-1}, len(forward))
	for player := range forward {
		if labels[player] < 0 {
			walk(forward, player, 0)
		}
	}
	order := slices.Clone(finished)
	labels = slices.Repeat([]int{-1}, len(forward))
	for _, player := range slices.Backward(order) {
		if labels[player] < 0 {
			walk(backward, player, count)
			count++
		}
	}
	return labels, count
}

// findGroups lists each group's players, the largest group first.
func findGroups(players int, pairings []Pairing) [][]int {
	met := make([][]int, players)
	for _, p := range pairings {
		met[p.White], met[p.Black] = append(met[p.White], p.Black), append(met[p.Black], p.White)
	}
	labels, count := components(met, met)
	groups := make([][]int, count)
	for player, label := range labels {
		groups[label] = append(groups[label], player)
	}
	slices.SortFunc(groups, func(a, b []int) int {
		if len(a) != len(b) {
			return len(b) - len(a)
		}
		return a[0] - b[0]
	})
	return groups
}

// circles says which circle each player is in, and how each circle did against others.
type circles struct {
	of                 []int
	size, wins, losses []int
}

func findCircles(players int, pairings []Pairing) circles {
	scored, conceded := make([][]int, players), make([][]int, players)
	link := func(taker, giver int) {
		scored[taker], conceded[giver] = append(scored[taker], giver), append(conceded[giver], taker)
	}
	for _, p := range pairings {
		if p.Points > 0 {
			link(p.White, p.Black)
		}
		if p.Points < float64(p.Games) {
			link(p.Black, p.White)
		}
	}
	of, count := components(scored, conceded)
	c := circles{of, make([]int, count), make([]int, count), make([]int, count)}
	for _, circle := range of {
		c.size[circle]++
	}
	for _, p := range pairings {
		if winner, loser := c.sweep(p); winner != loser {
			games := int(math.Round(float64(p.Games) / p.copies()))
			c.wins[winner] += games
			c.losses[loser] += games
		}
	}
	return c
}

// sweep returns the circles of a pairing's winner and loser, which are the same
// unless one side won every game.
func (c circles) sweep(p Pairing) (winner, loser int) {
	if p.Points == 0 {
		return c.of[p.Black], c.of[p.White]
	}
	return c.of[p.White], c.of[p.Black]
}

// share returns White's mean share. A sweep of n games between circles is taken
// as if one more game had been drawn, which keeps the gap finite.
func (c circles) share(p Pairing) float64 {
	share := p.Points / float64(p.Games)
	if winner, loser := c.sweep(p); winner != loser {
		share += (0.5 - share) / float64(min(c.wins[winner], c.losses[loser])+1)
	}
	return share
}

// core returns the players of a group whose ratings are best known: its largest
// circle. It is empty if no circle has two players.
func (c circles) core(group []int) []int {
	largest := c.of[slices.MaxFunc(group, func(a, b int) int { return c.size[c.of[a]] - c.size[c.of[b]] })]
	if c.size[largest] == 1 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(group), func(player int) bool { return c.of[player] != largest })
}

// bound qualifies the rating of a player outside its group's core.
func (c circles) bound(player int) Bound {
	switch circle := c.of[player]; {
	case c.losses[circle] == 0:
		return AtLeast
	case c.wins[circle] == 0:
		return AtMost
	}
	return Loose
}
