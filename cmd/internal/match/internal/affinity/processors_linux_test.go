package affinity_test

import (
	"os"
	"testing"

	"halftwist/cmd/internal/match/internal/affinity"
	"halftwist/internal/fakecgroup"
)

func TestOnlyAQuotasWholeProcessorsCount(t *testing.T) {
	t.Setenv("GOMAXPROCS", "2") // so that the old value comes back
	if err := os.Unsetenv("GOMAXPROCS"); err != nil {
		t.Fatal(err)
	}
	for name, test := range map[string]struct {
		version int
		files   map[string]string
	}{
		"v1":      {1, map[string]string{"cpu.cfs_quota_us": "150000", "cpu.cfs_period_us": "100000"}},
		"v2":      {2, map[string]string{"cpu.max": "150000 100000"}},
		"v1_half": {1, map[string]string{"cpu.cfs_quota_us": "50000", "cpu.cfs_period_us": "100000"}},
	} {
		t.Run(name, func(t *testing.T) {
			fakecgroup.Run(t, test.version, test.files, func() {
				if got := affinity.Processors(); got != 1 {
					t.Errorf("got %d processors", got)
				}
			})
		})
	}
}
