package search

import "testing"

const kingsAndPawns = "4k3/p6p/8/8/8/8/P6P/4K3 w - - 0 1"

// singularLab has an entry that gives h2h4 a score of at least 300.
func singularLab(t *testing.T, s *script) lab {
	l := newLab(t, kingsAndPawns, s)
	l.params.SingularDepth, l.params.SingularMargin, l.params.DoubleMargin, l.params.TripleMargin = 4, 16, 20, 100
	l.tt.store(l.state.Key, newEntry(l.move("h2h4"), Lower, false, 3, 300, s.here))
	return l
}

func TestSingularExtensions(t *testing.T) {
	for _, c := range []struct {
		why                    string
		rival, beta, extension int
		kind                   nodeKind
		multicut               bool
	}{
		{"the rival falls just short", 290, 250, 1, cutNode, false},
		{"it falls well short", 250, 280, 2, cutNode, false},
		{"it falls far short", 50, 280, 3, cutNode, false},
		{"it reaches beta too", 400, 280, 0, cutNode, true},
		{"it is as good, where a cutoff was expected", 299, 350, -2, cutNode, false},
		{"it is as good, where none was", 299, 350, 0, allNode, false},
	} {
		l := singularLab(t, &script{here: 100, others: -500, after: map[string]int{"h2h4": 300, "a2a4": c.rival}})
		l.params.QuiescenceTrust = fullTrust
		n := l.node(c.beta, 4, c.kind)
		if score, cut := l.singular(n); cut != c.multicut || cut && score < c.beta || n.extension != c.extension {
			t.Errorf("%s: extension %d, and cut %v at %d", c.why, n.extension, cut, score)
		}
	}
}

func TestASingularMoveIsSearchedDeeper(t *testing.T) {
	deepest := func(singularDepth int) int {
		s := &script{here: 100, others: -500, after: map[string]int{"h2h4": 300}}
		l := singularLab(t, s)
		l.params.SingularDepth = singularDepth
		l.search(l.frame, 400, 401, 4, allNode)
		return s.deepest["h2h4"]
	}
	if with, without := deepest(4), deepest(MaxDepth); without != 4 || with <= without {
		t.Errorf("%d plies with singular extensions, and %d without", with, without)
	}
}
