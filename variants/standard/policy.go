package standard

import (
	"halftwist/position"
	"halftwist/variants/internal/policy"
	"halftwist/variants/standard/internal/movepolicy"
)

// GenerateDistinct implements position.Position. No two moves of chess are alike.
func (b *Board) GenerateDistinct(buf []position.Move, ratings []int32) int {
	var s movepolicy.Survey
	s.Take(&b.pieces, b.State())
	count := b.Generate(position.Quiet, buf)
	s.Rate(buf[:count], ratings)
	return count
}

// DescribeQuiets tells of quiet moves as the move policy sees them, for its refit.
func (b *Board) DescribeQuiets(quiets []position.Move) []policy.Description {
	var s movepolicy.Survey
	s.Take(&b.pieces, b.State())
	described := make([]policy.Description, len(quiets))
	for i, m := range quiets {
		s.Describe(m, &described[i])
	}
	return described
}
