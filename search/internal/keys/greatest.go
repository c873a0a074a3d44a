package keys

// Slack is the capacity that the kernels need beyond a list's length.
const Slack = 32

// GreatestOfFew is Greatest for a short list. It must not be inlined: the compiler uses branches, which
// mispredict, instead of conditional moves when it sees that the result is used as an index.
//
//go:noinline
func GreatestOfFew(keys []int32) int32 {
	even, odd := keys[0], keys[len(keys)-1]
	for i := 1; i < len(keys); i += 2 {
		even, odd = max(even, keys[i-1]), max(odd, keys[i])
	}
	return max(even, odd)
}
