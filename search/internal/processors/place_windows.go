package processors

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel32   = windows.NewLazySystemDLL("kernel32.dll")
	groupCount = kernel32.NewProc("GetActiveProcessorGroupCount")
	setGroup   = kernel32.NewProc("SetThreadGroupAffinity")
)

type groupAffinity struct {
	mask  uintptr
	group uint16
	_     [3]uint16
}

// Place moves the calling goroutine, one of so many threads, to its group for the rest
// of its life. Threads that fit the program's own group stay there.
func Place(thread, threads int) {
	groups, _, _ := groupCount.Call()
	if uint16(groups) < 2 || threads <= runtime.NumCPU() {
		return
	}
	sizes := make([]int, uint16(groups))
	for group := range sizes {
		sizes[group] = max(int(windows.GetActiveProcessorCount(uint16(group))), 1)
	}
	group := groupOf(thread, sizes)
	runtime.LockOSThread()
	affinity := groupAffinity{mask: 1<<sizes[group] - 1, group: uint16(group)}
	// If this is refused, the thread still runs where it was.
	_, _, _ = setGroup.Call(uintptr(windows.CurrentThread()), uintptr(unsafe.Pointer(&affinity)), 0)
}
