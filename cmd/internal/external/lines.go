package external

import (
	"math"
	"slices"
	"time"

	"halftwist/eval"
	"halftwist/position"
	"halftwist/search"
	"halftwist/uci/client"
)

// collector gathers an engine's info lines into whole MultiPV sets.
type collector struct {
	pos    position.Position
	params *search.Params
	report func(search.Report)
	wanted int

	// whole is the last set that was finished, and growing the one after it.
	whole, growing []scored
	// latest is the best that is known of each move that has been first.
	latest  map[position.Move]scored
	elapsed time.Duration
	depth   int
	nodes   uint64
}

// scored is an info line whose PV starts with a legal move.
type scored struct {
	client.Info
	move position.Move
}

func indexOf(set []scored, m position.Move) int {
	return slices.IndexFunc(set, func(s scored) bool { return s.move == m })
}

func (c *collector) add(info client.Info, elapsed time.Duration) {
	c.depth, c.nodes, c.elapsed = max(c.depth, info.Depth), max(c.nodes, info.Nodes), elapsed
	if info.Score.Unit == client.NoScore || len(info.PV) == 0 {
		return
	}
	m, err := c.pos.ParseMove(info.PV[0])
	if err != nil {
		return
	}
	line, place := scored{info, m}, max(info.MultiPV, 1)
	if place == 1 {
		if old, seen := c.latest[m]; !seen || info.Exact() || !old.Exact() || indexOf(c.whole, m) != 0 {
			c.latest[m] = line
		}
		c.publish(elapsed) // a set that is short, since the engine has no more
	}
	if place == len(c.growing)+1 && indexOf(c.growing, m) < 0 {
		c.growing = append(c.growing, line)
	}
	if len(c.growing) == c.wanted {
		c.publish(elapsed)
	}
}

func (c *collector) publish(elapsed time.Duration) {
	set := c.growing
	c.growing = nil
	if len(set) == 0 || len(set) < len(c.whole) || slices.ContainsFunc(set, func(s scored) bool { return !s.Exact() }) {
		return
	}
	if c.whole = set; c.report != nil {
		c.report(c.reportOf(set, elapsed))
	}
}

// finish returns the last set, led by the move that the engine chose.
func (c *collector) finish(best position.Move, answer client.Answer) search.Report {
	c.report = nil
	c.publish(answer.Elapsed)
	first, known := c.latest[best]
	if at := indexOf(c.whole, best); at > 0 && (!known || first.Depth < c.whole[at].Depth) {
		first, known = c.whole[at], true
	}
	if !known {
		if answer.Info.Score.Unit == client.NoScore {
			return search.Report{}
		}
		first = scored{answer.Info, best}
		first.PV = []string{answer.Move}
	}
	set := append([]scored{first}, slices.DeleteFunc(c.whole, func(s scored) bool { return s.move == best })...)
	return c.reportOf(set[:min(len(set), c.wanted)], answer.Elapsed)
}

func (c *collector) reportOf(set []scored, elapsed time.Duration) search.Report {
	last := set[len(set)-1]
	report := search.Report{Depth: set[0].Depth, Nodes: c.nodes, TableHits: last.TableHits, HashFull: last.HashFull, Elapsed: elapsed}
	for _, s := range set {
		report.Lines = append(report.Lines, c.lineOf(s.Info))
	}
	return report
}

func (c *collector) lineOf(info client.Info) search.Line {
	line := search.Line{Depth: info.Depth, SelDepth: info.SelDepth, Bound: search.Exact}
	if info.Score.Unit == client.Mate {
		line.Score = search.MateIn(info.Score.Value)
		line.Centipawns = c.params.Centipawns(line.Score)
	} else {
		line.Score, line.Centipawns = c.params.ScoreOf(info.Score.Value), info.Score.Value
	}
	switch {
	case info.LowerBound:
		line.Bound = search.Lower
	case info.UpperBound:
		line.Bound = search.Upper
	}
	for _, text := range info.PV {
		m, err := c.pos.ParseMove(text)
		if err != nil {
			break
		}
		line.PV = append(line.PV, m)
		if position.Play(c.pos, m); position.Judge(c.pos).Over() {
			break
		}
	}
	for _, m := range slices.Backward(line.PV) {
		c.pos.Unmake(m)
	}
	return line
}

// finalLine scores a position without a legal move, on which some engines crash.
func finalLine(pos position.Position, params *search.Params) search.Line {
	score := search.MateIn(0)
	if !pos.State().InCheck {
		share := pos.Rules().StalemateShare.Other().Points()
		score = search.Score(math.Round(eval.Scale * math.Log(share/(1-share))))
	}
	return search.Line{Score: score, Centipawns: params.Centipawns(score), Bound: search.Exact}
}

// before returns a line as it looks one move earlier, to the other side.
func before(m position.Move, line search.Line) search.Line {
	line.Score, line.Centipawns, line.Depth = -line.Score, -line.Centipawns, line.Depth+1
	if line.Score > 0 && line.Score.Decisive() {
		line.Score--
	} else if line.Score.Decisive() {
		line.Score++
	}
	line.Bound, line.PV = search.Exact, append([]position.Move{m}, line.PV...)
	return line
}
