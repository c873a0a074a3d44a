package usage

import (
	"io"
	"time"

	"github.com/schollz/progressbar/v3"
)

// UnknownTotal makes NewProgress show a spinner and a description, and no bar.
const UnknownTotal = -1

// NewProgress returns a line of progress, which shows only on a terminal.
func NewProgress(stderr io.Writer, total int64, description string) *progressbar.ProgressBar {
	pause := time.Second / 4
	if total == UnknownTotal {
		pause = 0 // a description that was skipped might never be shown
	}
	return progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(stderr), progressbar.OptionSetVisibility(IsTerminal(stderr)),
		progressbar.OptionSetDescription(description), progressbar.OptionThrottle(pause),
		progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionSetElapsedTime(total != UnknownTotal),
		progressbar.OptionClearOnFinish())
}
