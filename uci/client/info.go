package client

import (
	"slices"
	"strconv"
	"time"
)

// ScoreUnit says what a Score counts.
type ScoreUnit uint8

// The units.
const (
	NoScore    ScoreUnit = iota
	Centipawns           // "cp"
	Mate                 // moves to mate: zero or less if the mover is mated
)

// Score is an engine's opinion, from the mover's side.
type Score struct {
	Unit  ScoreUnit
	Value int
}

// String writes the score as UCI does, such as "cp 31" or "mate -3".
func (s Score) String() string {
	switch s.Unit {
	case Centipawns:
		return "cp " + strconv.Itoa(s.Value)
	case Mate:
		return "mate " + strconv.Itoa(s.Value)
	}
	return "no score"
}

// Info is one info line. What the line lacks is zero.
type Info struct {
	Depth, SelDepth, MultiPV int
	Score                    Score
	// LowerBound and UpperBound mark a Score that is not exact.
	LowerBound, UpperBound bool
	Nodes, NPS, TableHits  uint64
	HashFull               int
	Time                   time.Duration
	PV                     []string
}

// Exact reports whether the line has a score that is no bound.
func (i *Info) Exact() bool { return i.Score.Unit != NoScore && !i.LowerBound && !i.UpperBound }

// parseInfo reads the words after "info", passing over any that it does not know.
func parseInfo(words []string) Info {
	var info Info
	for i := 0; i < len(words); i++ {
		switch words[i] {
		case "string":
			return info
		case "lowerbound":
			info.LowerBound = true
		case "upperbound":
			info.UpperBound = true
		case "pv":
			// Every move has a digit, and no keyword does.
			info.PV = words[i+1:]
			if end := slices.IndexFunc(info.PV, hasNoDigit); end >= 0 {
				info.PV = info.PV[:end]
			}
			i += len(info.PV)
		default:
			if i+1 < len(words) && info.setNumber(words[i], words[i+1]) {
				i++
			}
		}
	}
	return info
}

func hasNoDigit(word string) bool {
	for i := range len(word) {
		if word[i] >= '0' && word[i] <= '9' {
			return false
		}
	}
	return true
}

func (i *Info) setNumber(keyword, text string) bool {
	if hasNoDigit(text) {
		return false
	}
	number, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return false
	}
	const most = 1 << 29 // leaves room for arithmetic in a 32-bit int
	small, count := int(min(max(number, -most), most)), uint64(max(number, 0))
	switch keyword {
	case "depth":
		i.Depth = small
	case "seldepth":
		i.SelDepth = small
	case "multipv":
		i.MultiPV = small
	case "cp":
		i.Score = Score{Centipawns, small}
	case "mate":
		i.Score = Score{Mate, small}
	case "nodes":
		i.Nodes = count
	case "nps":
		i.NPS = count
	case "tbhits":
		i.TableHits = count
	case "hashfull":
		i.HashFull = small
	case "time":
		i.Time = time.Duration(small) * time.Millisecond
	}
	return true
}
