package memory

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

func reserve(size int) (bytes []byte, release func(), err error) {
	address, err := windows.VirtualAlloc(0, uintptr(size), windows.MEM_RESERVE|windows.MEM_COMMIT, windows.PAGE_READWRITE)
	if err != nil {
		return nil, nil, err
	}
	bytes = unsafe.Slice(*(**byte)(unsafe.Pointer(&address)), size)
	return bytes, func() { _ = windows.VirtualFree(address, 0, windows.MEM_RELEASE) }, nil
}
