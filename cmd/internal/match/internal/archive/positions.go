package archive

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"halftwist/cmd/internal/match/internal/settings"
	"halftwist/position"
)

// openPositions opens the EPD file at the start of a line.
func openPositions(match *settings.Match) (*os.File, error) {
	mode := os.O_WRONLY | os.O_CREATE | os.O_APPEND
	if !match.EPD.Append && !match.Resume {
		mode |= os.O_TRUNC
	}
	file, err := os.OpenFile(match.EPD.File, mode, 0o666)
	if err != nil {
		return nil, fmt.Errorf("-epdout: %w", err)
	}
	end, err := readTail(match.EPD.File, 1)
	if err == nil && end.text != "" && end.text != "\n" {
		_, err = file.WriteString("\n")
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("-epdout: %w", err), file.Close())
	}
	return file, nil
}

func formatPosition(pos position.Position, asFEN bool) string {
	if asFEN {
		return pos.FEN()
	}
	const counters = 2
	fields := strings.Fields(pos.FEN())
	return fmt.Sprintf("%s hmvc %d; fmvn %d;", strings.Join(fields[:len(fields)-counters], " "), pos.State().HalfmoveClock, pos.State().MoveNumber())
}
