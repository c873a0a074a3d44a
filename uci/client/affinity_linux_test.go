package client

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

func TestAProcessIsBoundAndItsHostIsNot(t *testing.T) {
	var before, after unix.CPUSet
	if err := unix.SchedGetaffinity(0, &before); err != nil {
		t.Fatal(err)
	}
	cpu := 0
	for !before.IsSet(cpu) {
		cpu++
	}
	var status strings.Builder
	cmd := exec.Command("cat", "/proc/self/status")
	cmd.Stdout = &status
	if err := startOn(cmd, []int{cpu}); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); err != nil || !strings.Contains(status.String(), fmt.Sprintf("Cpus_allowed_list:\t%d\n", cpu)) {
		t.Errorf("%v:\n%s", err, status.String())
	}
	if err := unix.SchedGetaffinity(0, &after); err != nil || after != before {
		t.Errorf("the host may now use %d processors of %d: %v", after.Count(), before.Count(), err)
	}
}
