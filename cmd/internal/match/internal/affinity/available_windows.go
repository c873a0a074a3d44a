package affinity

import (
	"math/bits"
	"runtime"
)

// available lists the even processors first, since Windows numbers a core's two
// threads together. A job can be bound only within one group of processors.
func available() (cpus []int, err error) {
	for first := range 2 {
		for cpu := first; cpu < min(runtime.NumCPU(), bits.UintSize); cpu += 2 {
			cpus = append(cpus, cpu)
		}
	}
	return cpus, nil
}
