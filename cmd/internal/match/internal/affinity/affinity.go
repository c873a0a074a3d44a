package affinity

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// maxCPU is the highest number that Linux's usual set of processors holds.
const maxCPU = 1023

// ParseList reads processors as Linux and fastchess write them: 3,5,7-11.
func ParseList(text string) ([]int, error) {
	var cpus []int
	for item := range strings.SplitSeq(strings.TrimSpace(text), ",") {
		from, to, isRange := strings.Cut(item, "-")
		if !isRange {
			to = from
		}
		first, firstErr := strconv.Atoi(from)
		last, lastErr := strconv.Atoi(to)
		if firstErr != nil || lastErr != nil || first > last || last > maxCPU {
			return nil, fmt.Errorf("%.40q is not a list of processors from 0 to %d, such as 3,5,7-11", text, maxCPU)
		}
		for cpu := first; cpu <= last; cpu++ {
			if slices.Contains(cpus, cpu) {
				return nil, fmt.Errorf("processor %d is listed twice", cpu)
			}
			cpus = append(cpus, cpu)
		}
	}
	return cpus, nil
}

// Share gives each of so many games its own processors: from those chosen or, with
// none chosen, from separate cores while they last. Its error is
// errors.ErrUnsupported on a system that cannot bind a process.
func Share(chosen []int, games, each int) ([][]int, error) {
	cpus, err := available()
	if err != nil {
		return nil, err
	}
	for _, cpu := range chosen {
		if !slices.Contains(cpus, cpu) {
			return nil, fmt.Errorf("processor %d is not available here", cpu)
		}
	}
	if chosen != nil {
		cpus = chosen
	}
	if len(cpus)/games < each {
		return nil, fmt.Errorf("%d games at once need %d processors each, and there are %d in all", games, each, len(cpus))
	}
	return slices.Collect(slices.Chunk(cpus[:games*each], each)), nil
}
