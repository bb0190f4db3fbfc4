package launch

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

const (
	// Exit codes from here to lastException are the system's exceptions, such as an access violation.
	firstException = 0xc0000000
	lastException  = 0xcfffffff
	// Among them is the one by which abort ends a program, and so an uncaught C++ exception.
	failFast = 0xc0000409

	segmentationFaultInBash = 139
)

var resumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")

// startGroup starts a process, and returns the function that ends it and all that it has started.
func startGroup(process *exec.Cmd) (killAll func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	killAll = func() {
		_ = windows.TerminateJobObject(job, 1)
		_ = windows.CloseHandle(job)
	}
	// It starts suspended, so that it has no children before it is in the job.
	const flags = windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP
	process.SysProcAttr = &syscall.SysProcAttr{CreationFlags: flags}
	if err = process.Start(); err == nil {
		if err = resumeIn(job, process.Process.Pid); err == nil {
			return killAll, nil
		}
		_ = process.Process.Kill()
		_ = process.Wait()
	}
	killAll()
	return nil, err
}

func resumeIn(job windows.Handle, pid int) error {
	const rights = windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE | windows.PROCESS_SUSPEND_RESUME
	handle, err := windows.OpenProcess(rights, false, uint32(pid))
	if err != nil {
		return err
	}
	defer windows.CloseHandle(handle)
	if err := windows.AssignProcessToJobObject(job, handle); err != nil {
		return err
	}
	if status, _, _ := resumeProcess.Call(uintptr(handle)); uint32(status) != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

// deathOf says whether a process crashed or aborted. Wrappers pass these codes on unchanged.
func deathOf(state *os.ProcessState) (crash string, aborted bool) {
	switch code := uint32(state.ExitCode()); {
	case code == failFast:
		return "", true
	case firstException <= code && code <= lastException:
		return fmt.Sprintf("exception %#x", code), false
	case code == segmentationFaultInBash:
		return "segmentation fault", false
	}
	return "", false
}
