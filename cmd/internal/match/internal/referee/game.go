package referee

import (
	"errors"
	"fmt"
	"regexp"
	"time"

	"halftwist/cmd/internal/match/internal/settings"
	"halftwist/eval"
	"halftwist/internal/opening"
	"halftwist/position"
	"halftwist/uci/client"
)

// lateGrace is how long a move is awaited after the game is lost on time, to
// measure the overrun and spare the engine a restart.
const lateGrace = time.Second

// Player is one side of a game.
type Player struct {
	*settings.Engine
	// Prepare returns the engine, ready for a new game.
	Prepare func() (*client.Engine, error)
	// BookMove, if set, gives a move to make for the engine, or NoMove.
	BookMove func(pos position.Position) position.Move
}

// Terms are the rules of a game, beyond the board's.
type Terms struct {
	Rules settings.Adjudication
	// Prober is nil unless tables end games.
	Prober eval.Prober
	// CheckLines has every PV played out on the board, and CheckMates has the PV of a
	// mate end in it, too.
	CheckLines, CheckMates bool
	// Quote has the last line of a search that each pattern matches kept with the move.
	Quote []*regexp.Regexp
	// OnTurn, if set, is shown each move that an engine has searched for.
	OnTurn func(side position.Color, turn *Turn)
}

// Turn is an engine's move.
type Turn struct {
	Move position.Move
	client.Answer
	TimeLeft time.Duration
	// Quoted holds the line, or "", for each pattern of Terms.Quote.
	Quoted []string
	// FromBook is set if the engine's book moved for it.
	FromBook bool
}

// Game is a finished game.
type Game struct {
	Opening opening.Opening
	Turns   []Turn
	Verdict
	// Reason tells the ending in words, such as "White mates".
	Reason string
	// Fault is set if the culprit's process is gone.
	Fault *client.FaultError
	// Names and Authors are what each colour's engine says of itself.
	Names, Authors [2]string
	Began, Ended   time.Time
	Warnings       []Warning
}

// board is a game in progress.
type board struct {
	Game
	Terms
	players     [2]Player
	pos         position.Position
	request     client.Request
	engines     [2]*client.Engine
	clocks      [2]clock
	adjudicator adjudicator
}

// Play plays a game to its end. An engine's fault loses it the game; any other
// error, such as an interrupt, leaves no game.
func Play(start opening.Opening, players [2]Player, terms Terms) (*Game, error) {
	b := &board{Game: Game{Opening: start, Began: time.Now()}, Terms: terms, players: players, pos: start.Start.Clone()}
	b.adjudicator.rules = terms.Rules
	b.request.FEN = client.FEN(b.pos)
	for _, m := range start.Moves {
		b.advance(m)
	}
	err := b.seat()
	for b.applyRules(); err == nil && b.Ending == ""; {
		err = b.turn()
	}
	b.Ended = time.Now()
	b.stopPondering()
	return &b.Game, err
}

func (b *board) seat() error {
	for side, player := range b.players {
		engine, err := player.Prepare()
		if err != nil {
			return b.breakDown(position.Color(side), err)
		}
		b.engines[side], b.clocks[side] = engine, newClock(&player.Limits)
		b.Names[side], b.Authors[side] = engine.Name(), engine.Author()
	}
	return nil
}

func (b *board) advance(m position.Move) {
	b.request.Moves = append(b.request.Moves, b.pos.FormatMove(m))
	position.Play(b.pos, m)
}

func (b *board) applyRules() {
	if outcome := position.Judge(b.pos); outcome.Over() && b.Ending == "" {
		b.White = outcome.White
		b.Ending, b.Reason = ruling(outcome, b.pos.Rules())
	}
	b.consultTables()
}

// playFromBook reports whether the mover's own book had a move.
func (b *board) playFromBook(side position.Color) bool {
	player := b.players[side]
	if player.BookMove == nil || player.BookDepth > 0 && len(b.request.Moves)/2 >= player.BookDepth {
		return false
	}
	m := player.BookMove(b.pos)
	if m == position.NoMove {
		return false
	}
	b.Turns = append(b.Turns, Turn{Move: m, FromBook: true})
	b.advance(m)
	b.applyRules()
	return true
}

// search returns the engine's answer, and the last line of its first PV if lines are checked.
func (b *board) search(side position.Color) (turn Turn, last client.Info, err error) {
	request, sign := b.nextRequest(side), 1
	if b.players[side].WhitePOV && side == position.Black {
		sign = -1
	}
	if b.CheckLines {
		request.OnInfo = func(info client.Info, _ time.Duration) {
			last = info
			last.Score.Value *= sign
			b.checkLine(side, last)
		}
	}
	if len(b.Quote) > 0 {
		turn.Quoted = make([]string, len(b.Quote))
		request.OnLine = keepLines(b.Quote, turn.Quoted)
	}
	turn.Answer, err = b.engines[side].Search(request)
	turn.Info.Score.Value *= sign
	return turn, last, err
}

func (b *board) turn() error {
	side := b.pos.State().Turn
	if b.playFromBook(side) {
		return nil
	}
	turn, last, err := b.search(side)
	answer := turn.Answer
	overrun := b.clocks[side].spend(answer.Elapsed)
	if err != nil {
		if err := b.breakDown(side, err); err != nil || b.Ending != Stall || overrun == 0 {
			return err
		}
		b.loseOnTime(side, fmt.Sprintf("its connection stalls: no move after %dms overrun", overrun.Milliseconds()))
		return nil
	}
	m, err := b.check(answer.Move)
	if err != nil {
		b.lose(side, IllegalMove, fmt.Sprintf(": %+.20q (%v)", answer.Move, err))
		return nil
	}
	if overrun > 0 {
		b.loseOnTime(side, fmt.Sprintf("%dms overrun", overrun.Milliseconds()))
		return nil
	}
	turn.Move, turn.TimeLeft = m, b.clocks[side].remaining
	if b.CheckLines {
		b.checkAnswer(side, &turn, last)
	}
	if b.OnTurn != nil {
		b.OnTurn(side, &turn)
	}
	b.Turns = append(b.Turns, turn)
	b.advance(m)
	b.applyRules()
	b.adjudicate(side, answer.Info.Score)
	return b.ponder(side, answer.Ponder)
}

func (b *board) nextRequest(side position.Color) client.Request {
	request, own := b.request, &b.clocks[side]
	request.Depth, request.Nodes, request.MoveTime = own.limits.Depth, own.limits.Nodes, own.limits.MoveTime
	if own.limits.HasClock() {
		request.Clocks = [2]*client.Clock{b.clocks[position.White].face(), b.clocks[position.Black].face()}
		request.MovesToGo = own.movesToGo
	}
	if allowance, timed := own.allowance(); timed {
		request.Timeout = allowance + own.limits.Margin + lateGrace
	}
	return request
}

func isNoMove(text string) bool { return text == "" || text == "0000" || text == "(none)" }

func (b *board) check(text string) (position.Move, error) {
	if isNoMove(text) {
		return position.NoMove, errors.New("it gave no move, and has a legal one")
	}
	return b.pos.ParseMove(text)
}

func (b *board) adjudicate(mover position.Color, score client.Score) {
	if share, ends := b.adjudicator.judge(b.pos.State(), score); ends && b.Ending == "" {
		b.adjudge(mover, share)
	}
}

// adjudge ends the game with a share for a side.
func (b *board) adjudge(side position.Color, share position.Share) {
	b.Verdict = adjudicated(position.Scored(side, share, position.Resignation).White, side)
	b.Reason = b.Describe(b.pos.Rules())
}

func (b *board) lose(side position.Color, ending Ending, detail string) {
	b.Verdict = Verdict{ending, position.Scored(side, position.Loss, position.Resignation).White, side}
	b.Reason = b.Describe(b.pos.Rules()) + detail
}

func (b *board) loseOnTime(side position.Color, detail string) {
	b.lose(side, TimeForfeit, " ("+detail+")")
	if b.White = position.OutOfTime(b.pos, side).White; b.White == position.Draw {
		b.Ending = TimeDraw
		b.Reason = fmt.Sprintf("Draw on time: %v is out of time (%s), and %v cannot mate", side, detail, side.Other())
		if hasBareKing(b.pos, side.Other()) {
			b.Reason += " with a bare king"
		}
	}
}

func hasBareKing(pos position.Position, side position.Color) bool {
	rules := pos.Rules()
	for i := range rules.Columns * rules.Rows {
		piece := pos.PieceAt(rules.SquareAt(i%rules.Columns, i/rules.Columns))
		if piece != position.NoPiece && piece.Color() == side && piece.Kind() != position.King {
			return false
		}
	}
	return true
}

// breakDown forfeits the game if err is an engine's fault, and returns it if not.
func (b *board) breakDown(side position.Color, err error) error {
	fault, isFault := errors.AsType[*client.FaultError](err)
	if !isFault {
		return err
	}
	b.Fault = fault
	b.lose(side, map[client.FaultKind]Ending{client.Crashed: Crash, client.Stalled: Stall, client.Flooded: Flood}[fault.Kind], " ("+fault.Detail+")")
	return nil
}
