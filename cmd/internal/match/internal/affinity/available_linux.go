package affinity

import (
	"fmt"
	"os"
	"slices"

	"golang.org/x/sys/unix"
)

// available lists the first thread of every core before the second of any.
func available() ([]int, error) {
	var allowed unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil {
		return nil, err
	}
	var cpus []int
	places := map[int]int{}
	for cpu := range maxCPU + 1 {
		if allowed.IsSet(cpu) {
			cpus, places[cpu] = append(cpus, cpu), placeInCore(cpu)
		}
	}
	slices.SortStableFunc(cpus, func(a, b int) int { return places[a] - places[b] })
	return cpus, nil
}

// placeInCore is 0 where the system does not tell.
func placeInCore(cpu int) int {
	text, _ := os.ReadFile(fmt.Sprintf("/sys/devices/system/cpu/cpu%d/topology/thread_siblings_list", cpu))
	siblings, _ := ParseList(string(text))
	return max(slices.Index(siblings, cpu), 0)
}
