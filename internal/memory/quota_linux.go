package memory

import (
	"fmt"
	"os"
	"strconv"
	"strings"
)

// checkQuota refuses more than a container allows. The kernel would grant it,
// and then kill the process for using it.
func checkQuota(size int) error {
	text, _ := os.ReadFile("/sys/fs/cgroup/memory.max")
	if quota, err := strconv.Atoi(strings.TrimSpace(string(text))); err == nil && size >= quota {
		return fmt.Errorf("this container is limited to %d MB", quota>>20)
	}
	return nil
}
