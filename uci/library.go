package uci

import (
	"cmp"
	"fmt"

	"halftwist/position"
	"halftwist/search"
	"halftwist/variants"
)

// bookDepth is enough to give a book move a true score and a move to ponder on,
// in a few milliseconds.
const bookDepth = 6

const maxProbeDepth = 100

// libraryOptions name the user's endgame tables and opening book.
func (s *session) libraryOptions() []option {
	return []option{
		pathOption("SyzygyPath", func(folders string) error {
			defer s.useTables()
			return s.library.SetSyzygyPath(folders)
		}),
		spinOption("SyzygyProbeLimit", variants.MaxSyzygyPieces, 0, variants.MaxSyzygyPieces, func(pieces int) error {
			s.library.SetSyzygyLimit(pieces)
			s.useTables()
			return nil
		}),
		spinOption("SyzygyProbeDepth", 1, 1, maxProbeDepth, func(depth int) error {
			s.library.SetSyzygyProbeDepth(depth)
			s.useTables()
			return nil
		}),
		checkOption("Syzygy50MoveRule", func(heed bool) error {
			s.library.SetSyzygyFiftyMoveRule(heed)
			s.useTables()
			return nil
		}).onAtFirst(),
		pathOption("MobiusTablePath", func(dir string) error {
			s.library.SetMobiusTablePath(dir)
			s.useTables()
			return nil
		}),
		checkOption("OwnBook", func(on bool) error {
			if s.settings.ownBook = on; on {
				s.library.UseBuiltInBook()
			}
			return nil
		}),
		pathOption("BookFile", func(path string) error {
			if err := s.library.SetBook(path); err != nil {
				return fmt.Errorf("%w; playing without it", err)
			}
			return nil
		}),
	}
}

func (s *session) useTables() {
	s.setup.Prober = s.library.Prober(s.variant)
	s.engine.SetProber(s.setup.Prober)
}

// followBook narrows a search to a glance at the book's move, if there is one.
// Analysis never uses the book.
func (s *session) followBook(pos position.Position, limits *search.Limits) {
	untilStopped := limits.Infinite || !isBounded(*limits) && limits.PonderHit == nil
	if !s.settings.ownBook || untilStopped || limits.Mate > 0 || limits.MultiPV > 1 {
		return
	}
	if move := s.library.BookMove(pos, limits.Moves); move != position.NoMove {
		s.out.note("book move %s", pos.FormatMove(move))
		limits.Moves, limits.Depth = []position.Move{move}, min(cmp.Or(limits.Depth, bookDepth), bookDepth)
	}
}
