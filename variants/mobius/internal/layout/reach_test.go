package layout

import (
	"math/rand/v2"
	"testing"

	"halftwist/position"
	"halftwist/variants/internal/mobius/strip"
)

// scattered crowds a random army into some ranks, which may span either end of the ring.
func scattered(random *rand.Rand) *Layout {
	l, first, ranks := new(Layout), random.IntN(strip.Ranks), 3+random.IntN(1+random.IntN(strip.Ranks-2))
	for slot := range uint8(2 + random.IntN(min(MostPieces, 3*ranks)-1)) {
		kind := [...]position.Kind{position.Pawn, position.Pawn, position.Rook, position.Queen}[random.IntN(4)]
		if slot < 2 {
			kind = position.King
		}
		sq := strip.At(random.IntN(strip.Lanes), strip.Wrap(first+random.IntN(ranks)))
		for l.Occupied.Has(sq) || kind == position.Pawn && strip.Rank(sq)%strip.Half == 0 {
			sq = (sq + 1) % strip.Squares
		}
		l.Put(position.NewPiece(color(slot%2), kind), sq, slot)
	}
	return l
}

func TestTheKernelAgreesWithPlainGo(t *testing.T) { agreesWithPlainGo(t, (*Layout).FindReaches) }

func agreesWithPlainGo(t *testing.T, kernel func(*Layout, *[2]Reach)) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	var fast, plain [2]Reach
	for range 5000 {
		l := scattered(random)
		kernel(l, &fast)
		if l.findReachesGo(&plain); fast != plain {
			t.Fatalf("%v:\n%x\nwant\n%x", l.AppendPieces(nil), fast, plain)
		}
	}
}

func TestReachIsWhatIsAttacked(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var reaches [2]Reach
	for range 100 {
		l := scattered(random)
		l.FindReaches(&reaches)
		for i := range square(2 * strip.Squares) {
			by, sq := color(i%2), i/2
			up, down := l.LaneEnds(sq)
			want := up != sq && (Slides(l.At(up), by) || Slides(l.At(down), by)) || l.NearAttackers(sq, by, l.Occupied.Around(sq)) != 0
			if reaches[by].All.Has(sq) != want {
				t.Fatalf("%v: %v attacks square %d: want %v", l.AppendPieces(nil), by, sq, want)
			}
		}
	}
}

func BenchmarkFindReaches(b *testing.B) {
	l := scattered(rand.New(rand.NewPCG(5, 6)))
	var reaches [2]Reach
	for b.Loop() {
		l.FindReaches(&reaches)
	}
}
