package affinity

import (
	"runtime"

	"go.uber.org/automaxprocs/maxprocs"
)

// Processors returns how many threads can be kept busy at once: the processors that
// the process may use, or the whole ones in its cgroup's CPU quota if that is less.
func Processors() int {
	// The runtime's own count rounds a quota up, and is never below two.
	undo, _ := maxprocs.Set() // without a cgroup, that count stands
	defer undo()
	return min(runtime.GOMAXPROCS(0), runtime.NumCPU())
}
