//go:build !windows

package cli

import "os"

// Elsewhere than on Windows, the shell and the terminal have done all this already.

func arguments() []string { return os.Args[1:] }

func prepareConsole() (restore func()) { return func() {} }

func escapesAreOn(*os.File) bool { return true }
