//go:build unix

package launch

import (
	"os"
	"os/exec"
	"slices"
	"syscall"
)

// startGroup starts a process, and returns the function that ends it and all that it has started.
func startGroup(process *exec.Cmd) (killAll func(), err error) {
	// A session is a process group that cannot read from our terminal either.
	process.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := process.Start(); err != nil {
		return nil, err
	}
	return func() { _ = syscall.Kill(-process.Process.Pid, syscall.SIGKILL) }, nil
}

// crashes are the signals that a wrapper's exit code is searched for.
var crashes = []syscall.Signal{
	syscall.SIGSEGV, syscall.SIGBUS, syscall.SIGILL, syscall.SIGTRAP, syscall.SIGFPE, syscall.SIGKILL, syscall.SIGXCPU,
}

// deathOf says whether a process crashed or aborted, or is a wrapper that tells of one that did.
func deathOf(state *os.ProcessState) (crash string, aborted bool) {
	signal := signalIn(state)
	if signal == 0 || signal == syscall.SIGABRT {
		return "", signal != 0
	}
	return signal.String(), false
}

func signalIn(state *os.ProcessState) syscall.Signal {
	if status := state.Sys().(syscall.WaitStatus); status.Signaled() {
		return status.Signal()
	}
	// Shells add 128 to the signal.
	if signal := syscall.Signal(state.ExitCode() - 128); signal == syscall.SIGABRT || slices.Contains(crashes, signal) {
		return signal
	}
	// Python negates it. Students also reject with small negative codes, so only a memory fault is believed.
	if signal := syscall.Signal(256 - state.ExitCode()); signal == syscall.SIGSEGV || signal == syscall.SIGBUS {
		return signal
	}
	return 0
}
