//go:build !purego

package keys

import "golang.org/x/sys/cpu"

// Greatest returns the greatest of one or more keys.
func Greatest(keys []int32) int32 {
	if cpu.X86.HasAVX2 {
		return greatestAVX2(&keys[:len(keys)+Slack][0], len(keys))
	}
	return GreatestOfFew(keys)
}

//go:noescape
func greatestAVX2(keys *int32, count int) int32
