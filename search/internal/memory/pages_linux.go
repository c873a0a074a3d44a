package memory

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// askForHugePages saves most of the address translations of random access. A
// refusal costs only that speed.
func askForHugePages(bytes []byte) { _ = unix.Madvise(bytes, unix.MADV_HUGEPAGE) }

// checkQuota refuses more than a container allows. The kernel would grant it,
// and then kill the process for using it.
func checkQuota(size int) error {
	text, _ := os.ReadFile("/sys/fs/cgroup/memory.max")
	if quota, err := strconv.Atoi(strings.TrimSpace(string(text))); err == nil && size >= quota {
		return fmt.Errorf("this container is limited to %d MB", quota>>20)
	}
	return nil
}
