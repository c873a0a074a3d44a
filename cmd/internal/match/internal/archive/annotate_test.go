package archive

import (
	"testing"
	"time"

	"halftwist/cmd/internal/match/internal/referee"
	"halftwist/cmd/internal/match/internal/settings"
	"halftwist/uci/client"
)

func TestMoveComments(t *testing.T) {
	w := Writer{match: &settings.Match{PGN: settings.PGN{Fields: map[string]bool{"nodes": true, "seldepth": true, "nps": false}}}}
	for want, score := range map[string]client.Score{
		"+0.31/12 ": {Unit: client.Centipawns, Value: 31},
		"-1.00/12 ": {Unit: client.Centipawns, Value: -100},
		"0.00/12 ":  {Unit: client.Centipawns},
		"+M5/12 ":   {Unit: client.Mate, Value: 3},
		"-M6/12 ":   {Unit: client.Mate, Value: -3},
		"":          {},
	} {
		answer := client.Answer{Info: client.Info{Score: score, Depth: 12, SelDepth: 20, Nodes: 1234}, Elapsed: 523 * time.Millisecond}
		if got := w.comment(&referee.Turn{Answer: answer}); got != want+"0.523s, n=1234, sd=20" {
			t.Errorf("%v: got %q", score, got)
		}
	}
}
