package launch

import (
	"os"

	"golang.org/x/sys/unix"
)

// createOutput makes a file in memory, which takes far less time than one on a disk.
func createOutput(path string) (*os.File, error) {
	descriptor, err := unix.MemfdCreate("parlvm", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, os.NewSyscallError("memfd_create", err)
	}
	return os.NewFile(uintptr(descriptor), path), nil
}
