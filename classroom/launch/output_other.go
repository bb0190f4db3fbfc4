//go:build !linux

package launch

import "os"

func createOutput(path string) (*os.File, error) { return os.Create(path) }
