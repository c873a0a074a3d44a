package memory_test

import (
	"strconv"
	"strings"
	"testing"

	"halftwist/internal/fakecgroup"
	"halftwist/internal/memory"
)

func TestMoreThanTheContainerAllowsIsRefused(t *testing.T) {
	const limit = 64 << 20
	for version, name := range map[int]string{1: "memory.limit_in_bytes", 2: "memory.max"} {
		t.Run(name, func(t *testing.T) {
			fakecgroup.Run(t, version, map[string]string{name: strconv.Itoa(limit)}, func() {
				if _, err := memory.Allocate(2 * limit); err == nil || !strings.Contains(err.Error(), "limited to 64 MB") {
					t.Errorf("twice the limit: got %v", err)
				}
				block, err := memory.Allocate(limit / 4)
				if err != nil {
					t.Fatal(err)
				}
				block.Free()
			})
		})
	}
}
