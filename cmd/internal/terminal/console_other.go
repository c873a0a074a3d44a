//go:build !windows

package terminal

import "os"

// enableSequences reports whether the screen obeys escape sequences.
func enableSequences(*os.File) bool { return true }
