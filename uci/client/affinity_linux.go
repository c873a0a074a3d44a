package client

import (
	"fmt"
	"os/exec"
	"runtime"

	"golang.org/x/sys/unix"
)

// startOn starts cmd from a thread that is bound to the processors, so that the
// engine and all its threads inherit them.
func startOn(cmd *exec.Cmd, cpus []int) error {
	if len(cpus) == 0 {
		return cmd.Start()
	}
	var set unix.CPUSet
	for _, cpu := range cpus {
		set.Set(cpu)
	}
	started := make(chan error)
	go func() {
		runtime.LockOSThread() // and never unlocked, so that nothing else runs on it
		if err := unix.SchedSetaffinity(0, &set); err != nil {
			started <- fmt.Errorf("cannot use the processors %v: %w", cpus, err)
			return
		}
		started <- cmd.Start()
	}()
	return <-started
}
