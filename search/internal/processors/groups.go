package processors

// groupOf deals threads to groups in turn, and passes over those that are full until all are.
func groupOf(thread int, sizes []int) int {
	for round := 0; ; round++ {
		dealt := false
		for group, size := range sizes {
			if round < size {
				if dealt, thread = true, thread-1; thread < 0 {
					return group
				}
			}
		}
		if !dealt {
			round = -1
		}
	}
}
