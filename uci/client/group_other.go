//go:build !unix && !windows

package client

import "os/exec"

// group is empty where the system cannot group processes: only the engine
// itself is killed.
type group struct{}

func startInGroup(cmd *exec.Cmd, cpus []int) (*group, error) { return &group{}, startOn(cmd, cpus) }

func (*group) kill() {}
