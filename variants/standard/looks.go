package standard

import (
	"halftwist/position"
	"halftwist/variants/standard/internal/looks"
)

// GenerateDistinct implements position.Position. No two moves of chess are alike.
func (b *Board) GenerateDistinct(buf []position.Move, ratings []int32) int {
	var s survey
	var look looks.Look
	s.take(b)
	quiets := buf[:b.Generate(position.Quiet, buf)]
	ratings = ratings[:len(quiets)]
	for i, m := range quiets {
		s.describe(m, &look)
		ratings[i] = look.Rating()
	}
	if looks.Watch != nil {
		described := make([]looks.Look, len(quiets))
		for i, m := range quiets {
			s.describe(m, &described[i])
		}
		looks.Watch(b, quiets, described)
	}
	return len(quiets)
}

// describe gives the look of a quiet move. The weights are fitted to the meaning
// of every bit, so any change here or in the survey calls for a refit.
func (s *survey) describe(m move, look *looks.Look) {
	from, to, kind := m.From()&63, m.To()&63, m.Mover().Kind()
	fresh := attacksOf(m.Mover(), to, s.occupied) &^ s.reach[from]
	prey := fresh & s.prey[kind]
	stake := s.stakes[has(s.dearestHanging, from)]

	look.Sort = uint8(kind) + has(s.unsafe[kind], to)*looks.Unsafe
	a := &look.Aspects
	a[looks.FromPlace], a[looks.ToPlace] = uint8(from)^s.place, uint8(to)^s.place
	a[looks.FromContest], a[looks.ToContest] = s.contest.at(from), s.contest.at(to)
	a[looks.FromTerrain], a[looks.ToTerrain] = s.terrain.at(from), s.terrain.at(to)
	threat := some(prey&s.king) | some(prey&s.queens)<<1 | some(prey&s.pieces)<<2
	a[looks.Threat] = stake | threat | some(prey&s.pawns)<<3 | some(fresh&s.pressed)<<4 | some(fresh&s.ring)<<5
	a[looks.Duty] = stake | threat | some(fresh&s.hanging&^bit(from))<<3 | has(s.hanging, from)<<4 | some(uint64(m.Special()))<<5
}
