package grade

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"

	"golang.org/x/sys/windows"
)

// Exit codes from here to lastException are exceptions, such as an access violation.
const (
	firstException = 0xc0000000
	lastException  = 0xcfffffff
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
	process.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP}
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
	handle, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE|windows.PROCESS_SUSPEND_RESUME, false, uint32(pid))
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

func crashOf(state *os.ProcessState) (how string, crashed bool) {
	code := uint32(state.ExitCode())
	return fmt.Sprintf("exception %#x", code), firstException <= code && code <= lastException
}

var plainWord = regexp.MustCompile(`^[\w+:./\\-]+$`)

// quote writes a word so that the command prompt reads it back unchanged. It
// quotes braces too, which PowerShell would take for code.
func quote(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	// Go adds quotes only for a space, so lend the word one.
	return `"` + strings.TrimPrefix(syscall.EscapeArg(" "+word), `" `)
}
