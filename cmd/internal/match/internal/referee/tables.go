package referee

import "halftwist/position"

// consultTables ends a game whose result the endgame tables know. As in fastchess,
// Syzygy tables are asked only after a capture or a pawn move.
func (b *board) consultTables() {
	rules := b.Rules.Tables
	if b.Ending != "" || b.Prober == nil || rules.MaxPieces > 0 && int(b.pos.State().Pieces) > rules.MaxPieces {
		return
	}
	verdict, known := b.Prober.Probe(b.pos)
	switch {
	case rules.IgnoreClock && verdict.Edge > 0:
		verdict.Share = position.Win
	case rules.IgnoreClock && verdict.Edge < 0:
		verdict.Share = position.Loss
	}
	if isDraw := verdict.Share == position.Draw; !known || isDraw && rules.SkipDraws || !isDraw && rules.SkipWins {
		return
	}
	b.adjudge(b.pos.State().Turn, verdict.Share)
	if b.pos.Rules().StalemateShare == position.Draw {
		b.Reason += ": SyzygyTB" // the other runners' word for it
	} else {
		b.Reason += ": tables"
	}
}
