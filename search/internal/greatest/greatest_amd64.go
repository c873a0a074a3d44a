//go:build !purego

package greatest

import "golang.org/x/sys/cpu"

// Of returns the greatest of one or more keys.
func Of(keys []int32) int32 {
	if cpu.X86.HasAVX2 {
		return ofAVX2(&keys[:len(keys)+Slack][0], len(keys))
	}
	return OfFew(keys)
}

//go:noescape
func ofAVX2(keys *int32, count int) int32
