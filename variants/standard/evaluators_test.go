package standard_test

import (
	"testing"

	"halftwist/position"
	"halftwist/variants/standard"
)

func TestMateEvaluationPrefersAHemmedInKingToMaterial(t *testing.T) {
	e := standard.NewMateEvaluator()
	e.Attack(position.White)
	rate := func(fen string) (score, promise int) {
		pos := setUp(t, fen)
		e.Reset(pos)
		return e.Evaluate(nil), e.Promise(pos, position.White)
	}
	hemmed, hemmedPromise := rate("k7/p1K5/P7/8/8/8/8/6N1 w - - 0 1")
	free, freePromise := rate("8/p7/P7/4k3/8/8/8/K5NR w - - 0 1")
	_, openPromise := rate("r1bqk2r/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQK2R w KQkq - 0 1")
	if hemmed <= free || free <= 0 || hemmedPromise <= max(freePromise, 0) || openPromise > 0 {
		t.Errorf("scores %d and %d; promises %d, %d and %d", hemmed, free, hemmedPromise, freePromise, openPromise)
	}
}
