package position

import "fmt"

// Describe states the outcome in words, such as "White wins by checkmate" or
// "Draw by the 50-move rule", with no full stop.
func (o Outcome) Describe(rules *Rules) string {
	ahead := White
	if o.White < Draw {
		ahead = Black
	}
	switch o.Reason {
	case Ongoing:
		return "The game is in progress"
	case Checkmate:
		return fmt.Sprintf("%v wins by checkmate", ahead)
	case Stalemate:
		if o.White == Draw {
			return "Draw by stalemate"
		}
		return fmt.Sprintf("%v gives stalemate and scores %s", ahead, o.ShareOf(ahead).fraction())
	case Repetition:
		return "Draw by threefold repetition"
	case NoProgress:
		return fmt.Sprintf("Draw by the %d-move rule", rules.NoProgressPlies/2)
	case DeadPosition:
		return "Draw by insufficient material"
	case Resignation:
		return fmt.Sprintf("%v wins by resignation", ahead)
	case Agreement:
		return "Draw by agreement"
	case TimeForfeit:
		if o.White == Draw {
			return "Draw by timeout against insufficient material"
		}
		return fmt.Sprintf("%v wins on time", ahead)
	}
	return "The game ended " + o.Result()
}

func (s Share) fraction() string { return [...]string{"0", "1/4", "1/2", "3/4", "1"}[min(s, Win)] }
