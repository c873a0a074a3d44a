package train

import "fmt"

// KingBuckets returns the usual division of the king's squares into a number of king buckets.
func KingBuckets(count int) (kingBuckets [32]uint8, err error) {
	// One group of four for each rank, from the edge to the centre.
	layout, ok := map[int]string{
		1:  "0000 0000 0000 0000 0000 0000 0000 0000",
		4:  "0011 2222 3333 3333 3333 3333 3333 3333",
		8:  "0123 4455 6666 6666 7777 7777 7777 7777",
		16: "0123 4567 8899 ::;; <<== <<== >>?? >>??",
	}[count]
	if !ok {
		return kingBuckets, fmt.Errorf("there is no layout of %d king buckets: choose 1, 4, 8 or 16", count)
	}
	for i := range kingBuckets {
		kingBuckets[i] = layout[i+i/4] - '0'
	}
	return kingBuckets, nil
}
