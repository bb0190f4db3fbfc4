package cli

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
)

// CheckOutput finds, before any work is done, why path could not be written or
// must not be: it is the input, it is a folder, or its folder is missing.
func CheckOutput(path, input string) error {
	if path == "" || path == "-" {
		return nil
	}
	if info, err := os.Stat(path); err == nil {
		if inputInfo, err := statInput(input); err == nil && info.Mode().IsRegular() && os.SameFile(info, inputInfo) {
			return fmt.Errorf("cannot write %s: it is the input file", path)
		}
		if info.IsDir() {
			return fmt.Errorf("cannot write %s: it is a folder", path)
		}
		if !info.Mode().IsRegular() {
			return nil
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return fileError("write", path, err)
	}
	probe, err := createBeside(followLinks(path))
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot write %s: the folder %s does not exist", path, filepath.Dir(path))
	}
	if err != nil {
		return fileError("write", path, err)
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

func statInput(path string) (fs.FileInfo, error) {
	if path == "-" {
		return os.Stdin.Stat()
	}
	return os.Stat(path)
}

// WriteOutput gives write a buffered destination: standard output if path is
// empty or "-", and otherwise a file that is replaced whole or not at all.
func WriteOutput(path string, write func(io.Writer) error) error {
	var err error
	if path == "" || path == "-" {
		path, err = "to standard output", writeBuffered(os.Stdout, write)
	} else if info, statErr := os.Stat(path); statErr == nil && !info.Mode().IsRegular() {
		err = writeInPlace(path, write)
	} else {
		err = replace(followLinks(path), write)
	}
	if _, reported := errors.AsType[Exit](err); err == nil || reported {
		return err
	}
	return fileError("write", path, err)
}

// StreamError explains a failed write to standard output or standard error.
func StreamError(stream *os.File, err error) error {
	if stream == os.Stderr {
		return fileError("write", "to standard error", err)
	}
	return fileError("write", "to standard output", err)
}

// writeInPlace serves devices and pipes, which renaming would destroy.
func writeInPlace(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(writeBuffered(file, write), file.Close())
}

func replace(path string, write func(io.Writer) error) error {
	// Ctrl-C waits for the rename, so that no temporary file is left behind.
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, Interrupts()...)
	defer signal.Stop(interrupts)

	file, err := createBeside(path)
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if old, statErr := os.Stat(path); statErr == nil {
		err = file.Chmod(old.Mode().Perm())
	}
	if err = errors.Join(err, writeBuffered(file, write), file.Close()); err != nil {
		return err
	}
	if err = os.Rename(file.Name(), path); err == nil && len(interrupts) > 0 {
		return Interrupted
	}
	return err
}

func createBeside(path string) (*os.File, error) {
	name := filepath.Join(filepath.Dir(path), ".parl-"+rand.Text()+".tmp")
	return os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// followLinks finds the file behind a symbolic link, so that the link survives.
func followLinks(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

func writeBuffered(file *os.File, write func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(file, 1<<16)
	if err := write(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}
