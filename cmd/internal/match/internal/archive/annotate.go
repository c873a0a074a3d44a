package archive

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"halftwist/cmd/internal/match/internal/referee"
	"halftwist/cmd/internal/match/internal/settings"
	"halftwist/position"
	"halftwist/position/pgn"
	"halftwist/uci/client"
)

// annotate lays a game out with the tags and comments that fastchess writes.
func (w *Writer) annotate(fixture settings.Fixture, game *referee.Game) *pgn.Game {
	out := &pgn.Game{Start: game.Opening.Start, Result: game.Result()}
	w.addTags(out, fixture, game)
	for _, m := range game.Opening.Moves {
		out.Moves = append(out.Moves, pgn.Move{Move: m, Comment: "book"})
	}
	for i, turn := range game.Turns {
		out.Moves = append(out.Moves, pgn.Move{Move: turn.Move, Comment: w.comment(&game.Turns[i])})
	}
	last := &out.Comment
	for i := range out.Moves {
		if last = &out.Moves[i].Comment; w.match.PGN.Minimal {
			*last = ""
		}
	}
	if !w.match.PGN.Minimal || game.Ending.IsForfeit() {
		*last = strings.TrimPrefix(*last+", "+game.Reason, ", ")
	}
	return out
}

func (w *Writer) addTags(out *pgn.Game, fixture settings.Fixture, game *referee.Game) {
	const stamp = "2006-01-02T15:04:05 -0700"
	white, black := &w.match.Engines[fixture.Players[position.White]], &w.match.Engines[fixture.Players[position.Black]]
	add := func(name, value string) {
		if value != "" {
			out.SetTag(name, value)
		}
	}
	add("Event", w.match.PGN.Event)
	add("Site", w.match.PGN.Site)
	add("Date", game.Began.Format("2006.01.02"))
	add("Round", strconv.Itoa(fixture.Round))
	add("White", white.Name)
	add("Black", black.Name)
	if !w.match.PGN.Minimal {
		for side, name := range game.Names {
			add(fmt.Sprintf("Engine%vName", position.Color(side)), name)
			add(fmt.Sprintf("Engine%vAuthor", position.Color(side)), game.Authors[side])
		}
		add("GameDuration", FormatDuration(game.Ended.Sub(game.Began)))
		add("GameStartTime", game.Began.Format(stamp))
		add("GameEndTime", game.Ended.Format(stamp))
		add("PlyCount", strconv.Itoa(len(game.Opening.Moves)+len(game.Turns)))
		if white.Limits.TimeControl() == black.Limits.TimeControl() {
			add("TimeControl", white.Limits.TimeControl())
		} else {
			add("WhiteTimeControl", white.Limits.TimeControl())
			add("BlackTimeControl", black.Limits.TimeControl())
		}
	}
	add("Termination", game.Ending.Termination())
	add(runTag, w.run.tag())
	add(numberTag, strconv.Itoa(fixture.Number))
	for side, engine := range fixture.Players {
		add(fmt.Sprintf(buildTag, position.Color(side)), w.builds[engine])
	}
	if w.match.Tune != nil {
		add(pairsTag, strconv.Itoa(w.match.Schedule.Openings()))
	}
}

// FormatDuration writes hours:minutes:seconds.
func FormatDuration(d time.Duration) string {
	return fmt.Sprintf("%02d:%02d:%02d", int(d.Hours()), int(d.Minutes())%60, int(d.Seconds())%60)
}

func (w *Writer) comment(turn *referee.Turn) string {
	if turn.FromBook {
		return "book"
	}
	info := &turn.Info
	var text []byte
	if info.Score.Unit != client.NoScore {
		text = fmt.Appendf(text, "%s/%d ", formatScore(info.Score), info.Depth)
	}
	text = fmt.Appendf(text, "%.3fs", turn.Elapsed.Seconds())
	if len(w.match.PGN.Fields) > 0 {
		text = w.appendFields(text, turn)
	}
	for _, line := range turn.Quoted {
		if line != "" {
			text = fmt.Appendf(text, `, line="%s"`, line)
		}
	}
	return string(text)
}

func (w *Writer) appendFields(text []byte, turn *referee.Turn) []byte {
	info := &turn.Info
	for _, field := range []struct {
		name, format string
		value        any
	}{
		{"timeleft", "tl=%.3fs", turn.TimeLeft.Seconds()},
		{"latency", "latency=%.3fs", (turn.Elapsed - info.Time).Seconds()},
		{"nodes", "n=%d", info.Nodes},
		{"seldepth", "sd=%d", info.SelDepth},
		{"nps", "nps=%d", info.NPS},
		{"hashfull", "hashfull=%d", info.HashFull},
		{"tbhits", "tbhits=%d", info.TableHits},
		{"pv", "pv=%q", strings.Join(info.PV, " ")},
	} {
		if w.match.PGN.Fields[field.name] {
			text = fmt.Appendf(text, ", "+field.format, field.value)
		}
	}
	return text
}

// formatScore writes pawns, or the distance to mate in plies.
func formatScore(score client.Score) string {
	switch {
	case score.Unit == client.Mate && score.Value > 0:
		return fmt.Sprintf("+M%d", 2*score.Value-1)
	case score.Unit == client.Mate:
		return fmt.Sprintf("-M%d", -2*score.Value)
	case score.Value == 0:
		return "0.00"
	}
	return fmt.Sprintf("%+.2f", float64(score.Value)/100)
}
