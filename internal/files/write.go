package files

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"

	"parl/internal/cli"
)

// A longer chain of symbolic links is taken for a loop, as the system takes it.
const mostLinks = 40

// descriptorPath matches the names of files that the shell has opened for this process.
var descriptorPath = regexp.MustCompile(`^/dev/std(out|err)$|^/(dev|proc/\w+)/fd/\d+$`)

// Write gives write a buffered destination, which is standard output if path is empty or "-".
// A file is replaced whole or not at all, and keeps its links, owner and permissions.
func Write(path string, write func(io.Writer) error) error {
	var err error
	if path == "" || path == "-" {
		path, err = "to standard output", writeBuffered(os.Stdout, write)
	} else {
		err = writeFile(path, write)
	}
	if _, reported := errors.AsType[cli.Exit](err); err == nil || reported {
		return err
	}
	if IsBrokenPipe(err) {
		return cli.Usage // the reader has had enough, and needs no message
	}
	return Error("write", path, err)
}

// IsStandardOutput reports whether writing to path would write to standard output.
func IsStandardOutput(path string) bool {
	info, err := os.Stat(path)
	return path == "-" || err == nil && isDescriptor(path) && isStream(info, os.Stdout)
}

func writeFile(path string, write func(io.Writer) error) error {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return replace(followLinks(path), nil, write)
	case err != nil:
		return err
	case IsStandardOutput(path):
		return writeBuffered(os.Stdout, write)
	case isDescriptor(path) && isStream(old, os.Stderr):
		return writeBuffered(os.Stderr, write)
	case isDescriptor(path) || !old.Mode().IsRegular():
		return appendTo(path, write)
	}
	if err := checkWritable(path, old); err != nil {
		return err
	}
	return replace(followLinks(path), old, write)
}

// appendTo serves devices, pipes and files that are open already, which must not be replaced.
func appendTo(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	return errors.Join(writeBuffered(file, write), file.Close())
}

// replace writes a file, of which old is nil if it is new.
func replace(path string, old fs.FileInfo, write func(io.Writer) error) (err error) {
	// Ctrl-C waits until the end, so that neither half a file nor a draft is left behind.
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, cli.Interrupts()...)
	defer signal.Stop(interrupts)

	draft, err := createDraft(path)
	if err == nil {
		defer os.Remove(draft.Name())
		defer draft.Close()
	}
	switch {
	case err == nil && (old == nil || inherit(draft, old)):
		if err = errors.Join(writeBuffered(draft, write), draft.Close()); err == nil {
			err = os.Rename(draft.Name(), path)
		}
	case old != nil:
		err = overwrite(path, write)
	}
	if err == nil && len(interrupts) > 0 {
		return cli.Interrupted
	}
	return err
}

// overwrite changes a file in place, once all of its new content is ready.
func overwrite(path string, write func(io.Writer) error) (err error) {
	var buffer bytes.Buffer
	if err := write(&buffer); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	oldSize, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	// The part that makes the file longer goes first, so that a full disk leaves the old content whole.
	content := buffer.Bytes()
	overlap := min(oldSize, int64(len(content)))
	if _, err := file.Write(content[overlap:]); err != nil {
		return errors.Join(err, file.Truncate(oldSize))
	}
	if _, err := file.WriteAt(content[:overlap], 0); err != nil {
		return err
	}
	return file.Truncate(int64(len(content)))
}

// createDraft makes a temporary file in the folder of path.
func createDraft(path string) (*os.File, error) {
	folder, _ := filepath.Split(path)
	return os.OpenFile(folder+".parl-"+rand.Text()+".tmp", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

func writeBuffered(file *os.File, write func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(file, 1<<16)
	if err := write(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

// followLinks finds the file behind a symbolic link, even one that does not exist yet.
func followLinks(path string) string {
	chain := linkChain(path)
	return chain[len(chain)-1]
}

// linkChain returns path, and then each path to which its links lead.
func linkChain(path string) []string {
	chain := []string{path}
	for len(chain) <= mostLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		// filepath.Join would cancel a .. against a folder that may itself be a link.
		if folder, _ := filepath.Split(path); !filepath.IsAbs(target) {
			target = folder + target
		}
		path, chain = target, append(chain, target)
	}
	return chain
}

func isDescriptor(path string) bool {
	return slices.ContainsFunc(linkChain(path), descriptorPath.MatchString)
}

func isStream(file fs.FileInfo, stream *os.File) bool {
	info, err := stream.Stat()
	return err == nil && os.SameFile(file, info)
}
