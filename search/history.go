package search

import (
	"slices"
	"unsafe"

	"halftwist/internal/memory"
	"halftwist/position"
	"halftwist/search/internal/keys"
)

// historyLimit bounds every statistic, either way.
const historyLimit = 1 << 14

// pawnRows is the number of pawn structures that the pawn history tells apart.
const pawnRows = 512

// statistic is a running verdict on a kind of move or position.
type statistic int16

// add moves the statistic toward a limit, by less the nearer it is already.
func (s *statistic) add(bonus int) {
	bonus = clamp(bonus, -historyLimit/2, historyLimit/2)
	*s += statistic(bonus - int(*s)*abs(bonus)/historyLimit)
}

// history is what one thread has learned about moves and evaluations. It knows
// squares only by their regions, so that a large board need not mean large tables.
// A slot stands for one piece arriving in one region; slot 0 stands for no move.
type history struct {
	slots     int
	firstSlot [position.PieceLimit]uint16

	// butterfly rates quiet moves by side, origin and destination, and by
	// whether the opponent attacks either.
	butterfly *[2 * keys.Butterflies]statistic
	// continuation rates a quiet move's slot after an earlier move's slot, apart
	// for noisy and quiet earlier moves.
	continuation []statistic
	// pawns rates a quiet move's slot in each pawn structure.
	pawns []statistic
	// captures rates noisy moves by slot and victim.
	captures []statistic
	// sequenceCorrections is the correction history, the evaluation's usual error,
	// after each pair of slots.
	sequenceCorrections []statistic
	// structureCorrections is the same by pawns, White's other pieces and Black's.
	// A team of threads all use those of its first.
	structureCorrections []statistic

	// all backs the slices above.
	all []statistic
}

// playedMove is a move with its places in the history.
type playedMove struct {
	position.Move
	slot int32
	// row is where continuation keeps the moves that follow this one.
	row int32
	// butterfly is set for a quiet move only.
	butterfly int32
}

func (h *history) allocate(rules *position.Rules) {
	regions := min(rules.Squares(), keys.Regions)
	h.slots = 1
	for _, side := range []position.Color{position.White, position.Black} {
		for kind := position.Pawn; kind <= position.King; kind++ {
			// Only a king, or a kind that the game lacks, has no value.
			if rules.Values[kind] != 0 || kind == position.King {
				h.firstSlot[position.NewPiece(side, kind)] = uint16(h.slots)
				h.slots += regions
			}
		}
	}

	tables := []*[]statistic{&h.continuation, &h.pawns, &h.captures, &h.sequenceCorrections, &h.structureCorrections}
	sizes := []int{
		2*h.slots*h.slots + keys.SlotLimit, pawnRows*h.slots + keys.SlotLimit,
		h.slots * position.KindLimit, h.slots * h.slots, 3 * 2 * structureKeys,
	}
	h.all = memory.Aligned[statistic](2*keys.Butterflies + sizes[0] + sizes[1] + sizes[2] + sizes[3] + sizes[4])
	h.butterfly = (*[2 * keys.Butterflies]statistic)(h.all)
	rest := h.all[2*keys.Butterflies:]
	for i, table := range tables {
		*table, rest = rest[:sizes[i]], rest[sizes[i]:]
	}
	h.clear() // so that its pages do not arrive on the clock
}

func (h *history) clear() { clear(h.all) }

// age takes so many 64ths off the butterfly history, which knows least of the
// position that it was learnt in.
func (h *history) age(share int) {
	if share == 0 {
		return
	}
	// Most of the table is for moves that the board does not have.
	type run = [32]statistic
	for some := range slices.Chunk(h.butterfly[:], len(run{})) {
		if run(some) == (run{}) {
			continue
		}
		for i, s := range some {
			some[i] -= statistic(int(s) * share / 64)
		}
	}
}

func (h *history) slot(m position.Move) int {
	return int(h.firstSlot[m.Mover()]) + int(m.To()%keys.Regions)
}

func butterflyIndex(m position.Move, threats *position.SquareSet) uint {
	return uint(m.Mover().Color())*keys.Butterflies + keys.Butterfly(m, threats)
}

func (h *history) butterfliesOf(side position.Color) *[keys.Butterflies]int16 {
	return (*[keys.Butterflies]int16)(unsafe.Pointer(&h.butterfly[uint(side&1)*keys.Butterflies]))
}

func (h *history) capture(m position.Move) *statistic {
	return &h.captures[h.slot(m)*position.KindLimit+int(m.Captured())]
}

// after returns the ratings, by slot, of the moves that follow the one played at f.
func (h *history) after(f *frame) *[keys.SlotLimit]int16 {
	return bySlot(h.continuation[f.played.row:])
}

// withPawns returns the ratings, by slot, of the moves in the pawn structure at f.
func (h *history) withPawns(f *frame) *[keys.SlotLimit]int16 {
	return bySlot(h.pawns[f.pawnRow*h.slots:])
}

func bySlot(row []statistic) *[keys.SlotLimit]int16 {
	return (*[keys.SlotLimit]int16)(unsafe.Pointer((*[keys.SlotLimit]statistic)(row)))
}

// prefetchRatings starts to load what will order one side's moves at f.
func (h *history) prefetchRatings(f *frame, side position.Color) {
	first, bytes := h.firstSlot[position.NewPiece(side, position.Pawn)%position.PieceLimit], h.slots/2*int(unsafe.Sizeof(statistic(0)))
	one, two, four := f.continued()
	memory.PrefetchSpan(unsafe.Pointer(&h.after(one)[first]), bytes)
	memory.PrefetchSpan(unsafe.Pointer(&h.after(two)[first]), bytes)
	memory.PrefetchSpan(unsafe.Pointer(&h.after(four)[first]), bytes)
	memory.PrefetchSpan(unsafe.Pointer(&h.withPawns(f)[first]), bytes)
}

// continued returns the frames of the moves that a move at f is rated after. They
// are no array to loop over, as copying one stalls the processor.
func (f *frame) continued() (one, two, four *frame) {
	two = f.prev.prev
	return f.prev, two, two.prev.prev
}

// of returns the rating by which a move at f is pruned and reduced.
func (h *history) of(f *frame, m playedMove) int {
	if m.IsNoisy() {
		return int(*h.capture(m.Move))
	}
	return int(h.butterfly[m.butterfly]) + int(h.continuation[f.prev.played.row+m.slot]) +
		int(h.continuation[f.prev.prev.played.row+m.slot])
}

// describe finds the places of a move in the current position.
func (w *worker) describe(m position.Move) playedMove {
	h := &w.history
	slot := h.slot(m)
	if m.IsNoisy() {
		return playedMove{Move: m, slot: int32(slot), row: int32((h.slots + slot) * h.slots)}
	}
	return playedMove{m, int32(slot), int32(slot * h.slots), int32(butterflyIndex(m, w.pos.Threats()))}
}

func (m playedMove) isQuiet() bool { return m.Move != position.NoMove && !m.IsNoisy() }

// rate adds a bonus, or a penalty, to a move at f.
func (h *history) rate(f *frame, m playedMove, bonus int) {
	if m.IsNoisy() {
		h.capture(m.Move).add(bonus)
		return
	}
	h.butterfly[m.butterfly].add(bonus * 3 / 2)
	h.pawns[f.pawnRow*h.slots+int(m.slot)].add(bonus)
	h.rateContinuations(f, m, bonus)
}

func (h *history) rateContinuations(f *frame, m playedMove, bonus int) {
	one, two, four := f.continued()
	h.rateAfter(one, m, bonus)
	h.rateAfter(two, m, bonus)
	h.rateAfter(four, m, bonus)
}

func (h *history) rateAfter(earlier *frame, m playedMove, bonus int) {
	if earlier.played.Move != position.NoMove {
		h.continuation[earlier.played.row+m.slot].add(bonus)
	}
}
