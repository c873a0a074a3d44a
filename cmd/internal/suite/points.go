package suite

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"halftwist/position"
	"halftwist/position/epd"
)

const maxPoints = 1_000_000

var (
	// awardShape matches "Be5+=2" and "e8=Q=10", but not a comment's "depth=20".
	awardShape = regexp.MustCompile(`^(\S*(?:[a-h]['′]?\d|[O0]-[O0])\S*)=(\d+)$`)
	// serialNumber ends an id such as "STS(v1.0) Undermine.001".
	serialNumber = regexp.MustCompile(`[\s._#-]*\d+$`)
)

// award is what a move scores in a suite that gives points.
type award struct {
	move   position.Move
	points int
}

// readAwards takes points as the Strategic Test Suite gives them. Other files use
// the same opcodes for comments, which are passed over.
func (c *Case) readAwards(record *epd.Record) error {
	moves, points, err := pairedAwards(record)
	if err == nil && moves == nil {
		moves, points, err = listedAwards(record)
	}
	if err != nil {
		return err
	}
	for i, text := range moves {
		m, err := position.ParseSAN(c.Position, text)
		if err != nil {
			return fmt.Errorf("the points for %.40q: %w", text, err)
		}
		worth, err := strconv.Atoi(points[i])
		if err != nil || worth < 0 || worth > maxPoints {
			return fmt.Errorf("the points for %.40q are %.20q, not a number from 0 to %d", text, points[i], maxPoints)
		}
		c.awards = append(c.awards, award{m, worth})
		c.MaxPoints = max(c.MaxPoints, worth)
	}
	return nil
}

// pairedAwards reads `c8 "10 2"; c9 "f4f5 d4e5"`, or the moves from c7.
func pairedAwards(record *epd.Record) (moves, points []string, err error) {
	if points = splitList(record.Text("c8")); len(points) == 0 || strings.Trim(strings.Join(points, ""), "0123456789") != "" {
		return nil, nil, nil
	}
	for _, code := range []string{"c9", "c7"} {
		moves = splitList(record.Text(code))
		if len(moves) == 0 || !awardShape.MatchString(moves[0]+"=0") {
			continue
		}
		if len(moves) != len(points) {
			return nil, nil, fmt.Errorf("c8 has points for %d moves, but %s has %d", len(points), code, len(moves))
		}
		return moves, points, nil
	}
	return nil, nil, nil
}

// listedAwards reads `c0 "f5=10, Be5+=2"`.
func listedAwards(record *epd.Record) (moves, points []string, err error) {
	for _, op := range record.Operations {
		items := splitList(strings.NewReplacer(" = ", "=", " =", "=", "= ", "=").Replace(strings.Join(op.Operands, " ")))
		if !strings.EqualFold(op.Code, "c0") || len(items) == 0 || !awardShape.MatchString(items[0]) {
			continue
		}
		for _, item := range items {
			parts := awardShape.FindStringSubmatch(item)
			if parts == nil {
				return nil, nil, fmt.Errorf("c0 lists points, but %.40q is not a move with points, such as Nf3=10", item)
			}
			moves, points = append(moves, parts[1]), append(points, parts[2])
		}
	}
	return moves, points, nil
}

func (c *Case) pointsFor(m position.Move) int {
	if i := slices.IndexFunc(c.awards, func(a award) bool { return a.move == m }); i >= 0 {
		return c.awards[i].points
	}
	return 0
}

// topMoves returns the moves that score MaxPoints.
func (c *Case) topMoves() (moves []position.Move) {
	for _, a := range c.awards {
		if a.points == c.MaxPoints && a.points > 0 {
			moves = append(moves, a.move)
		}
	}
	return moves
}

// Theme returns the ID without the number that ends it.
func (c *Case) Theme() string {
	if c.ID == c.lineName() {
		return ""
	}
	return serialNumber.ReplaceAllString(c.ID, "")
}
