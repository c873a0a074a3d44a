//go:build !linux && !windows

package client

import "os/exec"

// startOn cannot choose processors on this system.
func startOn(cmd *exec.Cmd, _ []int) error { return cmd.Start() }
