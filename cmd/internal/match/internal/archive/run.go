package archive

import (
	"fmt"
	"strconv"
	"strings"
)

const (
	runTag     = "MatchId"
	numberTag  = "MatchGame"
	buildTag   = "%vBuild"
	pairsTag   = "TunePairs"
	runVersion = "halftwist1"
)

// Run identifies one match, however often it is resumed.
type Run struct {
	Fingerprint string
	Seed        uint64
	// Started, in Unix nanoseconds, tells apart runs of one command line.
	Started int64
}

func (r Run) tag() string {
	return fmt.Sprintf("%s-%s-%d-%s", runVersion, r.Fingerprint, r.Seed, strconv.FormatInt(r.Started, 36))
}

func parseRun(tag string) (Run, bool) {
	parts := strings.Split(tag, "-")
	if len(parts) != 4 || parts[0] != runVersion {
		return Run{}, false
	}
	seed, seedErr := strconv.ParseUint(parts[2], 10, 64)
	started, startedErr := strconv.ParseInt(parts[3], 36, 64)
	return Run{parts[1], seed, started}, seedErr == nil && startedErr == nil
}
