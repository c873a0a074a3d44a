package client

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

// exitGrace is how long a process that is on its way out may take.
const exitGrace = time.Second

// process is a child with its pipes. kill may be called from any goroutine, and
// ends a blocked read or write: that is how every timeout works, since Windows
// pipes have no deadlines.
type process struct {
	cmd           *exec.Cmd
	input, output *os.File
	stderr        tail
	killGroup     func()
	exited        chan struct{}
}

func startProcess(config Config) (*process, error) {
	program, args, err := config.Resolve()
	if err != nil {
		return nil, err
	}
	childInput, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	output, childOutput, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, childInput.Close(), input.Close())
	}
	p := &process{input: input, output: output, exited: make(chan struct{})}
	p.cmd = exec.Command(program, args...)
	p.cmd.Dir, p.cmd.WaitDelay = config.Dir, exitGrace/4
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = childInput, childOutput, &p.stderr
	if config.Stderr != nil {
		p.cmd.Stderr = io.MultiWriter(&p.stderr, config.Stderr)
	}
	children, err := startInGroup(p.cmd, config.CPUs)
	_, _ = childInput.Close(), childOutput.Close()
	if err != nil {
		return nil, errors.Join(err, input.Close(), output.Close())
	}
	p.killGroup = sync.OnceFunc(children.kill)
	go func() {
		_ = p.cmd.Wait() // ProcessState has the outcome
		p.killGroup()    // its children would hold the pipes open
		close(p.exited)
	}()
	return p, nil
}

// kill ends the process and waits until it is gone.
func (p *process) kill() {
	p.killGroup()
	_ = p.cmd.Process.Kill()
	_, _ = p.input.Close(), p.output.Close()
	<-p.exited
}

// awaitExit reports whether the process ends by itself within the grace.
func (p *process) awaitExit() bool {
	select {
	case <-p.exited:
		return true
	case <-time.After(exitGrace):
		return false
	}
}
