package terminal

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableSequences asks the Windows console to obey escape sequences, and reports
// whether it will.
func enableSequences(screen *os.File) bool {
	handle := windows.Handle(screen.Fd())
	var mode uint32
	return windows.GetConsoleMode(handle, &mode) == nil &&
		windows.SetConsoleMode(handle, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
