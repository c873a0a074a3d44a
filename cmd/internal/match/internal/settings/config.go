package settings

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// config is the file of fastchess's -config: a match's settings, and its score so far.
// Times are in milliseconds, and a choice is its place in a list.
type config struct {
	Resign struct {
		MoveCount int  `json:"move_count"`
		Score     int  `json:"score"`
		TwoSided  bool `json:"twosided"`
		Enabled   bool `json:"enabled"`
	} `json:"resign"`
	Draw struct {
		MoveNumber int  `json:"move_number"`
		MoveCount  int  `json:"move_count"`
		Score      int  `json:"score"`
		Enabled    bool `json:"enabled"`
	} `json:"draw"`
	MaxMoves struct {
		MoveCount int  `json:"move_count"`
		Enabled   bool `json:"enabled"`
	} `json:"maxmoves"`
	Tables struct {
		Path        string `json:"syzygy_dirs"`
		MaxPieces   int    `json:"max_pieces"`
		IgnoreClock bool   `json:"ignore_50_move_rule"`
		Enabled     bool   `json:"enabled"`
	} `json:"tb_adjudication"`
	Opening struct {
		File   string `json:"file"`
		Format int    `json:"format"`
		Order  int    `json:"order"`
		Plies  int    `json:"plies"`
		Start  int    `json:"start"`
	} `json:"opening"`
	PGN struct {
		MatchLines []string `json:"additional_lines_rgx"`
		Event      string   `json:"event_name"`
		Site       string   `json:"site"`
		File       string   `json:"file"`
		Notation   int      `json:"notation"`
		Append     bool     `json:"append_file"`
		Nodes      bool     `json:"track_nodes"`
		SelDepth   bool     `json:"track_seldepth"`
		NPS        bool     `json:"track_nps"`
		HashFull   bool     `json:"track_hashfull"`
		TableHits  bool     `json:"track_tbhits"`
		TimeLeft   bool     `json:"track_timeleft"`
		Latency    bool     `json:"track_latency"`
		PV         bool     `json:"track_pv"`
		Minimal    bool     `json:"min"`
		CRC        bool     `json:"crc"`
	} `json:"pgn"`
	EPD struct {
		File   string `json:"file"`
		Append bool   `json:"append_file"`
	} `json:"epd"`
	SPRT struct {
		Alpha   float64 `json:"alpha"`
		Beta    float64 `json:"beta"`
		Elo0    float64 `json:"elo0"`
		Elo1    float64 `json:"elo1"`
		Model   string  `json:"model"`
		Enabled bool    `json:"enabled"`
	} `json:"sprt"`
	Name             string  `json:"config_name"`
	Output           int     `json:"output"`
	Seed             *uint64 `json:"seed"`
	Variant          int     `json:"variant"`
	Type             int     `json:"type"`
	Seeds            int     `json:"gauntlet_seeds"`
	ReportEvery      int     `json:"ratinginterval"`
	ScoreEvery       int     `json:"scoreinterval"`
	Wait             int64   `json:"wait"`
	SaveEvery        int     `json:"autosaveinterval"`
	Games            int     `json:"games"`
	Rounds           int     `json:"rounds"`
	Concurrency      int     `json:"concurrency"`
	ForceConcurrency bool    `json:"force_concurrency"`
	Recover          bool    `json:"recover"`
	NoSwap           bool    `json:"noswap"`
	Reverse          bool    `json:"reverse"`
	ByPairs          bool    `json:"report_penta"`
	Affinity         bool    `json:"affinity"`
	CheckMatePVs     bool    `json:"check_mate_pvs"`
	ShowLatency      bool    `json:"show_latency"`
	Log              struct {
		File     string `json:"file"`
		Level    int    `json:"level"`
		Append   bool   `json:"append_file"`
		Compress bool   `json:"compress"`
		RealTime bool   `json:"realtime"`
		Engine   bool   `json:"engine_coms"`
	} `json:"log"`
	Engines []configEngine `json:"engines"`
	// Scores are keyed "A vs B", and are A's.
	Scores map[string]configScore `json:"stats"`
}

type configEngine struct {
	Name    string      `json:"name"`
	Dir     string      `json:"dir"`
	Command string      `json:"cmd"`
	Args    string      `json:"args"`
	Restart bool        `json:"restart"`
	Options [][2]string `json:"options"`
	Limit   struct {
		Clock struct {
			Increment int64 `json:"increment"`
			MoveTime  int64 `json:"fixed_time"`
			Base      int64 `json:"time"`
			Moves     int   `json:"moves"`
			Margin    int64 `json:"timemargin"`
		} `json:"tc"`
		Nodes uint64 `json:"nodes"`
		Depth int    `json:"plies"`
	} `json:"limit"`
	Variant int `json:"variant"`
}

// The lists of a config's choices.
const (
	configFormats   = "epd pgn"
	configOrders    = "random sequential"
	configNotations = "san lan uci"
	configOutputs   = "fastchess cutechess"
	configVariants  = "chess chess960"
	configTypes     = "roundrobin gauntlet"
)

// newConfig holds fastchess's defaults, for whatever a file leaves out.
func newConfig() *config {
	c := &config{Seeds: 1, ReportEvery: 10, ScoreEvery: 1, SaveEvery: defaultSaveEvery, Games: 2, Rounds: 2, Concurrency: 1, ByPairs: true}
	c.Opening.Format, c.Opening.Order, c.Opening.Plies, c.Opening.Start = 2, 1, -1, 1
	c.PGN.Append, c.EPD.Append, c.Log.Append, c.SPRT.Model = true, true, true, "normalized"
	return c
}

func (c *config) commentFields() map[string]*bool {
	return map[string]*bool{
		"nodes": &c.PGN.Nodes, "seldepth": &c.PGN.SelDepth, "nps": &c.PGN.NPS, "hashfull": &c.PGN.HashFull,
		"tbhits": &c.PGN.TableHits, "timeleft": &c.PGN.TimeLeft, "latency": &c.PGN.Latency, "pv": &c.PGN.PV,
	}
}

// readConfig obeys -config. As in fastchess, a file replaces all earlier flags but -each.
func (p *parser) readConfig(words []string) error {
	var path, out string
	discard, withScore := false, true
	err := keys{"file": text(&path), "outname": text(&out), "discard": boolean(&discard), "stats": boolean(&withScore)}.read(words)
	if err == nil && path != "" && !discard {
		err = p.loadConfig(path, withScore)
	}
	if out != "" {
		p.match.Config.File = out
	}
	return err
}

func (p *parser) loadConfig(path string, withScore bool) error {
	c := newConfig()
	if err := readJSON(path, c); err != nil {
		return err
	}
	if len(c.Engines) == 0 {
		return fmt.Errorf("%s is no config of fastchess's: it lists no engines", path)
	}
	each, resume, rebuilt := p.each, p.match.Resume, p.match.ResumeRebuilt
	*p = *newParser()
	p.each, p.match.Resume, p.match.ResumeRebuilt = each, resume, rebuilt
	p.match.Inputs = append(p.match.Inputs, Input{ConfigRole, path})
	err := p.read(c.arguments(), p.flags())
	if err == nil && withScore {
		err = p.carry(c)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if sameFile(c.Name, path) {
		p.match.Config.File = path // any other file of that name may be another match's
	}
	return nil
}

// arguments spells a config as a command line, so that it is checked like one.
func (c *config) arguments() (args []string) {
	add := func(wanted bool, words ...any) {
		for _, word := range words {
			if text := fmt.Sprint(word); wanted && text != "" {
				args = append(args, text)
			}
		}
	}
	key := func(name string, value any) string {
		if value == "" {
			return ""
		}
		return fmt.Sprint(name, "=", value)
	}
	choose := func(list string, place int) string {
		if choices := strings.Fields(list); place >= 0 && place < len(choices) {
			return choices[place]
		}
		return strconv.Itoa(place)
	}
	seconds := func(milliseconds int64) string { return strconv.FormatFloat(float64(milliseconds)/1000, 'f', -1, 64) }
	interval := func(every int) int { return every % math.MaxInt32 } // which is how fastchess saves "never"

	for _, e := range c.Engines {
		clock := e.Limit.Clock
		add(true, "-engine", key("name", e.Name), key("cmd", e.Command), key("dir", e.Dir), key("args", e.Args),
			key("st", seconds(clock.MoveTime)), key("timemargin", clock.Margin), key("nodes", e.Limit.Nodes), key("depth", e.Limit.Depth))
		add(clock.Base != 0 || clock.Increment != 0, fmt.Sprintf("tc=%d/%s+%s", clock.Moves, seconds(clock.Base), seconds(clock.Increment)))
		add(e.Restart, "restart=on")
		for _, option := range e.Options {
			add(true, "option."+option[0]+"="+option[1])
		}
	}
	add(true, "-variant", choose(configVariants, c.Variant), "-tournament", choose(configTypes, c.Type), "-seeds", c.Seeds,
		"-games", c.Games, "-rounds", c.Rounds, "-concurrency", c.Concurrency, "-wait", c.Wait, "-autosaveinterval", c.SaveEvery,
		"-output", key("format", choose(configOutputs, c.Output)), "-report", key("penta", c.ByPairs), "-crc32", key("pgn", c.PGN.CRC),
		"-ratinginterval", interval(c.ReportEvery), "-scoreinterval", interval(c.ScoreEvery))
	for flag, given := range map[string]bool{
		"-force-concurrency": c.ForceConcurrency, "-recover": c.Recover, "-noswap": c.NoSwap, "-reverse": c.Reverse,
		"-use-affinity": c.Affinity, "-check-mate-pvs": c.CheckMatePVs, "-show-latency": c.ShowLatency,
		"-tbignore50": c.Tables.Enabled && c.Tables.IgnoreClock,
	} {
		add(given, flag)
	}
	if c.Seed != nil {
		add(true, "-srand", *c.Seed)
	}
	book := c.Opening
	add(book.File != "", "-openings", key("file", book.File), key("order", choose(configOrders, book.Order)), key("start", book.Start))
	add(book.File != "" && book.Format != len(strings.Fields(configFormats)), key("format", choose(configFormats, book.Format)))
	add(book.Plies >= 0, "-openings", key("file", book.File), key("plies", book.Plies))
	add(c.Resign.Enabled, "-resign", key("movecount", c.Resign.MoveCount), key("score", c.Resign.Score), key("twosided", c.Resign.TwoSided))
	add(c.Draw.Enabled, "-draw", key("movenumber", c.Draw.MoveNumber), key("movecount", c.Draw.MoveCount), key("score", c.Draw.Score))
	add(c.MaxMoves.Enabled, "-maxmoves", c.MaxMoves.MoveCount)
	add(c.Tables.Enabled, "-tb="+c.Tables.Path, "-tbpieces", c.Tables.MaxPieces)
	add(c.SPRT.Enabled, "-sprt", key("elo0", c.SPRT.Elo0), key("elo1", c.SPRT.Elo1),
		key("alpha", c.SPRT.Alpha), key("beta", c.SPRT.Beta), key("model", c.SPRT.Model))
	add(c.PGN.Event != "", "-event="+c.PGN.Event)
	add(c.PGN.Site != "", "-site="+c.PGN.Site)
	add(c.EPD.File != "", "-epdout", key("file", c.EPD.File), key("append", c.EPD.Append))
	add(c.Log.File != "", "-log", key("file", c.Log.File), key("append", c.Log.Append), key("compress", c.Log.Compress))
	add(true, "-pgnout", key("file", c.PGN.File), key("append", c.PGN.Append), key("min", c.PGN.Minimal),
		key("notation", choose(configNotations, c.PGN.Notation)))
	for field, wanted := range c.commentFields() {
		add(*wanted, key(field, true))
	}
	for _, pattern := range c.PGN.MatchLines {
		add(true, key("match_line", pattern))
	}
	return args
}

// checkConfig refuses to save a match that would come back as another.
func (p *parser) checkConfig() error {
	m := &p.match
	if len(m.Config.Carried) > 0 && len(m.Engines) != 2 {
		return errors.New("-config: its score is for two engines, and there are more; add stats=false")
	}
	if m.Config.File == "" {
		return nil
	}
	lacking := ""
	switch rules := m.Adjudication.Tables; {
	case !strings.Contains(configVariants, m.Variant.Name):
		lacking = "-variant " + m.Variant.Name
	case p.tournament == pyramid:
		lacking = "-tournament pyramid"
	case rules.SkipWins || rules.SkipDraws:
		lacking = "-tbadjudicate"
	case m.Schedule.Repeat > 2 || m.Schedule.Games%m.Schedule.Repeat != 0 || m.Schedule.SharedOpenings && len(m.Engines) > 2:
		lacking = "this use of -games, -repeat or policy="
	}
	for _, e := range m.Engines {
		if e.Ponder || e.WhitePOV || e.Book != "" || len(e.Init) > 0 {
			lacking = "ponder, whitepov, book= or initstr="
		}
	}
	if lacking != "" {
		return fmt.Errorf("-config: fastchess's format cannot hold %s; -resume needs no such file", lacking)
	}
	return nil
}
