package client

import (
	"os/exec"
	"runtime"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// group is a job object for an engine and its children. Windows kills them when
// its handle closes, which happens however the host ends.
type group struct{ job windows.Handle }

// startInGroup starts cmd in a new job, out of reach of the console's Ctrl-C.
func startInGroup(cmd *exec.Cmd, cpus []int) (*group, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	g := &group{job}
	if err = g.limit(cpus); err == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
		err = cmd.Start()
	}
	if err != nil {
		g.kill()
		return nil, err
	}
	// This fails only for an engine that has exited already, or in a sandbox that
	// forbids jobs; the engine itself is still killed directly.
	_ = cmd.Process.WithHandle(func(process uintptr) {
		_ = windows.AssignProcessToJobObject(job, windows.Handle(process))
	})
	return g, nil
}

// limit has the job end with its handle, and keep to the processors if any are given.
func (g *group) limit(cpus []int) error {
	limits := new(windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION)
	basic := &limits.BasicLimitInformation
	basic.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	for _, cpu := range cpus {
		basic.LimitFlags |= windows.JOB_OBJECT_LIMIT_AFFINITY
		basic.Affinity |= 1 << uint(cpu)
	}
	// The call takes a uintptr, which would go stale if a stack moved. Pinning puts
	// the limits on the heap, and keeps them there.
	var pinner runtime.Pinner
	pinner.Pin(limits)
	defer pinner.Unpin()
	_, err := windows.SetInformationJobObject(g.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(limits)), uint32(unsafe.Sizeof(*limits)))
	return err
}

// kill ends every process of the job. It must be called only once.
func (g *group) kill() { _ = windows.CloseHandle(g.job) }
