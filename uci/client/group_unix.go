//go:build unix

package client

import (
	"io"
	"os/exec"
	"syscall"
)

// guardScript waits for its input to close, which happens however the host ends,
// and then kills the process group that it leads.
const guardScript = `read line; kill -s KILL -- -$$`

// group is a process group for an engine and its children. Being apart from the
// host's group, it does not receive the terminal's Ctrl-C.
type group struct {
	id    int
	guard *exec.Cmd
	leash io.Closer // referenced so that it stays open
}

// startInGroup starts cmd in a new group. On a system with no shell the group
// has no guard, and a killed host leaves the engine only its closed pipes.
func startInGroup(cmd *exec.Cmd, cpus []int) (*group, error) {
	g := &group{}
	guard := exec.Command("/bin/sh", "-c", guardScript)
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if leash, err := guard.StdinPipe(); err == nil && guard.Start() == nil {
		g.id, g.guard, g.leash = guard.Process.Pid, guard, leash
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: g.id}
	if err := startOn(cmd, cpus); err != nil {
		g.kill()
		return nil, err
	}
	if g.guard == nil {
		g.id = cmd.Process.Pid
	}
	return g, nil
}

// kill ends every process of the group. It must be called only once.
func (g *group) kill() {
	if g.id > 0 {
		_ = syscall.Kill(-g.id, syscall.SIGKILL)
	}
	if g.guard != nil {
		_ = g.guard.Wait()
	}
}
