package settings

import (
	"errors"
	"regexp"
	"strings"

	"halftwist/position/pgn"
)

func (p *parser) readPGNOut(words []string) error {
	out := &p.match.PGN
	known := keys{
		"file": text(&out.File), "append": boolean(&out.Append), "min": boolean(&out.Minimal),
		"notation": choice(&out.Notation, map[string]pgn.Notation{"san": pgn.SAN, "lan": pgn.Long, "uci": pgn.Coordinates}),
	}
	known["match_line"] = func(text string) error {
		pattern, err := regexp.Compile(text)
		out.MatchLines = append(out.MatchLines, pattern)
		return err
	}
	for _, field := range []string{"nodes", "seldepth", "nps", "hashfull", "tbhits", "pv", "timeleft", "latency"} {
		known[field] = func(text string) error {
			var wanted bool
			err := boolean(&wanted)(text)
			out.Fields[field] = wanted
			return err
		}
	}
	// cutechess-cli's form is FILE [min] [fi]. Unfinished games are never saved.
	for i, word := range words {
		switch {
		case i == 0 && !strings.Contains(word, "="):
			word = "file=" + word
		case word == "min":
			word = "min=true"
		case word == "fi":
			continue
		}
		if err := known.readOne(word); err != nil {
			return err
		}
	}
	return nil
}

// readLog takes fastchess's keys. The log always holds the engines' lines, at once.
func (p *parser) readLog(words []string) error {
	log := &p.match.Log
	err := keys{
		"file": text(&log.File), "append": boolean(&log.Append), "engine": boolean(new(bool)), "realtime": boolean(new(bool)),
		"level": only("trace", "info", "warn", "err", "fatal"), "compress": boolean(&log.Compress),
	}.read(words)
	if err == nil && log.File == "" {
		return errors.New("needs file=")
	}
	return err
}

// readEPDOut takes fastchess's keys, or cutechess-cli's lone FILE, which gets FENs.
func (p *parser) readEPDOut(words []string) error {
	out := &p.match.EPD
	*out = EPD{File: defaultEPD, Append: true}
	if len(words) == 1 && !strings.Contains(words[0], "=") {
		out.AsFEN = true
		return text(&out.File)(words[0])
	}
	return keys{"file": text(&out.File), "append": boolean(&out.Append)}.read(words)
}

func (p *parser) readDebug(words []string) error {
	p.match.Log.Console = true
	if len(words) == 0 {
		return nil
	}
	p.each = append(p.each, "debug")
	return single(only("all"))(words)
}
