//go:build unix

package grade

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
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

func crashOf(state *os.ProcessState) (how string, crashed bool) {
	return state.String(), !state.Exited()
}

var plainWord = regexp.MustCompile(`^([\w@%+:,./-]|\{in\}|\{out\})([\w@%+=:,./-]|\{in\}|\{out\})*$`)

// quote writes a word so that a shell reads it back unchanged.
func quote(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
