package terminal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"halftwist/cmd/internal/game"
	"halftwist/cmd/internal/practice"
	"halftwist/internal/textfile"
	"halftwist/position"
)

const drillHelp = `Type the best move, as E2E4, e2-e4 or Nf3, or:
  hint    what to look for, and then which piece moves
  show    the answer
  skip    leave this puzzle for another time
  board   draw the board again
  quit    stop; your progress is saved as you go
A puzzle counts as missed after a wrong try, a hint or show, and comes back soon.`

// Drill is a sitting at puzzles.
type Drill struct {
	Deck practice.Deck
	// All has every card tried, whether it is due or not.
	All bool
	// Keep saves a card that has changed.
	Keep   func(practice.Card) error
	Engine *game.Engine
}

// drilling is a drill under way.
type drilling struct {
	Drill
	console
	color          bool
	solved, missed int
	// unseen and skipped hold keys of puzzles.
	unseen, skipped map[string]bool
}

// Run drills until no card is waiting, the player quits, the input ends or ctx does.
func (d Drill) Run(ctx context.Context, in io.Reader, out io.Writer) error {
	s := &drilling{Drill: d, unseen: map[string]bool{}, skipped: map[string]bool{}}
	s.console, s.color = openConsole(in, out)
	for _, c := range d.Deck {
		s.unseen[c.Key()] = d.All
	}
	var err error
	for waiting := s.waiting(""); len(waiting) > 0 && err == nil; {
		card := waiting[0]
		delete(s.unseen, card.Key())
		err = s.pose(ctx, card, len(waiting))
		// A card that was just missed is not asked again at once.
		if waiting = s.waiting(card.Key()); err == nil && len(waiting) > 0 && s.height() > 0 && !s.skipped[card.Key()] {
			err = s.pause(ctx)
		}
	}
	if err != nil && !errors.Is(err, io.EOF) && ctx.Err() == nil {
		return err
	}
	s.sumUp()
	return nil
}

func (s *drilling) say(format string, args ...any) { fmt.Fprintf(s, format+"\n", args...) }

func (s *drilling) waiting(except string) practice.Deck {
	unseen := slices.DeleteFunc(s.Deck.ByDue(), func(c practice.Card) bool { return !s.unseen[c.Key()] })
	return slices.DeleteFunc(unseen.Merge(s.Deck.Waiting(time.Now())), func(c practice.Card) bool { return c.Key() == except || s.skipped[c.Key()] })
}

// ask returns the next line, or io.EOF if the player quits.
func (s *drilling) ask(ctx context.Context, prompt string) (string, error) {
	line, err := s.readLine(ctx, func() string { return prompt })
	if line = strings.TrimSpace(line); slices.Contains([]string{"quit", "exit", "q"}, strings.ToLower(line)) {
		return "", io.EOF
	}
	return line, err
}

// pause keeps the next board from pushing the answer off the screen.
func (s *drilling) pause(ctx context.Context) error {
	_, err := s.ask(ctx, "Enter for the next puzzle> ")
	return err
}

// pose asks one puzzle until it is solved, shown or skipped.
func (s *drilling) pose(ctx context.Context, card practice.Card, waiting int) error {
	g, err := card.Game()
	if err != nil {
		return err
	}
	pos := g.Position()
	hints, hinted, counted := card.Hints(pos), 0, false
	// Only the first outcome counts, and at once, so that leaving does not undo a miss.
	count := func(solved bool) error {
		if counted {
			return nil
		}
		counted = true
		return s.record(card.After(solved, time.Now()), solved)
	}
	for s.draw(card, pos, waiting); err == nil; {
		var line string
		if line, err = s.ask(ctx, "Your move> "); err != nil {
			break
		}
		switch strings.ToLower(line) {
		case "":
		case "help", "?":
			s.say(drillHelp)
		case "board":
			s.draw(card, pos, waiting)
		case "skip", "next":
			s.skipped[card.Key()] = true
			return nil
		case "hint":
			s.say("%s", printable(hints[min(hinted, len(hints)-1)].Text))
			hinted, err = hinted+1, count(false)
		case "show", "answer":
			s.say("%s", printable(card.Reveal(pos).Text))
			return count(false)
		default:
			var grade practice.Grade
			if grade, err = s.try(ctx, card, g, line); grade == practice.Right {
				return count(true)
			} else if grade == practice.Wrong {
				err = count(false)
			}
		}
	}
	return err
}

// try judges a typed move. One that cannot be played gets no grade.
func (s *drilling) try(ctx context.Context, card practice.Card, g *game.Game, text string) (practice.Grade, error) {
	ply, refusal := g.Play(text)
	if refusal != nil {
		s.say("Cannot play %.24s: %s. Type help for the commands.", printable(text), printable(refusal.Error()))
		return "", nil
	}
	g.Undo()
	done := s.think()
	verdict, err := card.Judge(ctx, s.Engine, g.Position(), ply.Move)
	if done(); err != nil {
		return "", err
	}
	if verdict.Grade == practice.Right {
		s.say("%s", styled(s.color, triumph, printable(verdict.Text)))
	} else {
		s.say("%s Try again.", printable(verdict.Text))
	}
	return verdict.Grade, nil
}

func (s *drilling) record(card practice.Card, solved bool) error {
	if solved {
		s.solved++
	} else {
		s.missed++
	}
	s.Deck = slices.Clone(s.Deck)
	s.Deck[slices.IndexFunc(s.Deck, func(c practice.Card) bool { return c.Key() == card.Key() })] = card
	return s.Keep(card)
}

func (s *drilling) draw(card practice.Card, pos position.Position, waiting int) {
	const textLines = 8 // the question, and room for a wrong try and its answer
	turn := pos.State().Turn
	picture := diagram{rules: pos.Rules(), pieces: game.PiecesOf(pos), flipped: turn == position.Black, color: s.color}
	if height := s.height(); height > 0 {
		picture.height = max(height-textLines, 1)
	}
	for _, name := range card.Last {
		sq, _, _ := pos.Rules().CutSquare(name)
		picture.lastMove = append(picture.lastMove, sq)
	}
	question := fmt.Sprintf("%v to play. Find the best move.", turn)
	if pos.State().InCheck {
		picture.checkedKing = []position.Square{game.KingSquare(pos, turn)}
		question = fmt.Sprintf("%v to play, in check. Find the best move.", turn)
	}
	s.say("\n%s", picture)
	if card.Source != "" {
		s.say("From %s", textfile.Unescape(printable(card.Source)))
	}
	s.say("%s (%s waiting; hint, show, skip, quit)", styled(s.color, bold, question), humanize.Comma(int64(waiting)))
}

func (s *drilling) sumUp() {
	if s.solved+s.missed > 0 {
		s.say("\nSolved %d, missed %d.", s.solved, s.missed)
	}
	if left := len(s.Deck.Waiting(time.Now())); left > 0 {
		s.say("%s waiting for next time.", english.Plural(left, "puzzle is", "puzzles are"))
	} else if len(s.Deck) > 0 {
		s.say("No puzzle is due until %s. With --all you can go through them anyway.", s.Deck.ByDue()[0].Due.Local().Format("Monday 2 January, 15:04"))
	}
}
