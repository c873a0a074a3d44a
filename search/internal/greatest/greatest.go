package greatest

// Slack is the capacity that Of needs beyond the keys' length.
const Slack = 32

// OfFew is Of for a short list. It must not be inlined: the compiler uses branches, which
// mispredict, instead of conditional moves when it sees that the result is used as an index.
//
//go:noinline
func OfFew(keys []int32) int32 {
	even, odd := keys[0], keys[len(keys)-1]
	for i := 1; i < len(keys); i += 2 {
		even, odd = max(even, keys[i-1]), max(odd, keys[i])
	}
	return max(even, odd)
}
