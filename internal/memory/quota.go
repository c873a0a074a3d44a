//go:build unix

package memory

import (
	"fmt"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// checkQuota refuses more than the process's cgroup, of either version, allows. The
// kernel would grant it, and then kill the process for using it.
func checkQuota(size int) error {
	if quota, err := memlimit.FromCgroup(); err == nil && uint64(size) >= quota {
		return fmt.Errorf("this container is limited to %d MB", quota>>20)
	}
	return nil
}
