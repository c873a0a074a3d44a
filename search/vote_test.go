package search

import (
	"testing"

	"halftwist/position"
)

// ballot is what one thread has found.
type ballot struct {
	move         position.Move
	score, depth int
}

func election(ballots []ballot) *job {
	j := &job{limits: Limits{Depth: MaxDepth}}
	for _, b := range ballots {
		w := new(worker)
		w.completedDepth, w.findings = b.depth, []finding{{score: b.score, pv: []position.Move{b.move}}}
		j.workers = append(j.workers, w)
	}
	return j
}

func TestVote(t *testing.T) {
	const a, b, c = 1, 2, 3
	for name, test := range map[string]struct {
		ballots []ballot
		winner  int
	}{
		"a tie stays with the leader":        {[]ballot{{a, 20, 10}, {b, 20, 10}}, 0},
		"two beat one":                       {[]ballot{{a, 20, 10}, {b, 20, 10}, {b, 20, 10}}, 1},
		"the deeper wins":                    {[]ballot{{a, 20, 10}, {b, 20, 11}}, 1},
		"the higher score wins":              {[]ballot{{a, -90, 10}, {b, -50, 10}}, 1},
		"a far higher score beats two":       {[]ballot{{a, 0, 10}, {a, 0, 10}, {b, 300, 10}}, 2},
		"an unfinished thread has no vote":   {[]ballot{{a, 20, 1}, {b, mate - 1, 0}}, 0},
		"a mate beats any majority":          {[]ballot{{a, 900, 30}, {b, mate - 21, 5}, {a, 900, 30}}, 1},
		"a table's win beats any majority":   {[]ballot{{a, 900, 30}, {a, 900, 30}, {b, tableWin - 3, 5}}, 2},
		"the shortest mate wins":             {[]ballot{{a, mate - 9, 30}, {b, mate - 5, 9}, {c, mate - 7, 30}}, 1},
		"a proven loss is not hidden":        {[]ballot{{a, -300, 30}, {b, -mate + 8, 12}}, 1},
		"one thread is its own only support": {[]ballot{{a, 0, 0}}, 0},
	} {
		if j := election(test.ballots); j.vote() != j.workers[test.winner] {
			t.Errorf("%s: chose %+v", name, j.vote().findings[0])
		}
	}
}

// Only the leader is sure to have the depth, and the set of lines, that was asked for.
func TestNoVoteAtAFixedDepthOrWithMultiPV(t *testing.T) {
	ballots := []ballot{{1, 0, 10}, {2, 500, 12}}
	fixed, several := election(ballots), election(ballots)
	fixed.limits.Depth = 10
	several.leader().findings = append(several.leader().findings, finding{})
	if fixed.vote() != fixed.leader() || several.vote() != several.leader() {
		t.Error("a helper's move was chosen")
	}
}
