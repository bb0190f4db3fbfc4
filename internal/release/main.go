// Command release builds the archives of a release, and a file of their checksums.
// Run it from the top of the project:
//
//	go run ./internal/release [-o FOLDER] [-version VERSION] [OS/ARCH | vscode ...]
//
// The same source and version of Go give the same bytes, on any machine.
package main

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"parl/internal/cli"
)

var targets = []string{
	"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64", extensionTarget,
}

// shipped is what an archive holds beside the commands and the licences.
var shipped = []string{"README.md", "CHANGELOG.md", "docs", "examples", "editors/vscode/README.md"}

func main() {
	log.SetFlags(0)
	log.SetPrefix("release: ")
	folder := flag.String("o", "dist", "write the archives to `folder`")
	version := flag.String("version", cli.Version, "the `version` that the commands report")
	flag.Parse()
	chosen := targets
	if flag.NArg() > 0 {
		chosen = flag.Args()
	}
	if err := release(*folder, *version, chosen); err != nil {
		log.Fatal(err)
	}
}

func release(folder, version string, chosen []string) error {
	for _, target := range chosen {
		if !slices.Contains(targets, target) {
			return fmt.Errorf("unknown target %q: choose from %s", target, strings.Join(targets, ", "))
		}
	}
	common, err := readShipped()
	if err != nil {
		return fmt.Errorf("%w (run this from the top of the project)", err)
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	var sums []byte
	for _, target := range chosen {
		name, content, err := build(target, version, common)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o644); err != nil {
			return err
		}
		fmt.Println(filepath.Join(folder, name))
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(content), name)
	}
	return os.WriteFile(filepath.Join(folder, "SHA256SUMS"), sums, 0o644)
}

func build(target, version string, common []file) (name string, content []byte, err error) {
	if target == extensionTarget {
		return packageExtension(version)
	}
	system, processor, _ := strings.Cut(target, "/")
	return platform{system, processor}.archive(version, common)
}

func readShipped() (files []file, err error) {
	for _, top := range shipped {
		err := fs.WalkDir(os.DirFS("."), top, func(path string, entry fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			skipped := entry.Name() == "testdata" || entry.Name()[0] == '.' || filepath.Ext(path) == ".go"
			if skipped && entry.IsDir() {
				return fs.SkipDir
			}
			if skipped || entry.IsDir() {
				return nil
			}
			content, err := os.ReadFile(path)
			files = append(files, file{path, 0o644, content})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

type platform struct{ system, processor string }

func (p platform) archive(version string, common []file) (name string, content []byte, err error) {
	commands, err := p.build(version)
	if err != nil {
		return "", nil, err
	}
	licences, err := p.licences()
	if err != nil {
		return "", nil, err
	}
	pack, extension := packTar, ".tar.gz"
	if p.system == "windows" {
		pack, extension = packZip, ".zip"
	}
	top := strings.Join([]string{"parl", version, p.system, p.processor}, "-")
	var packed bytes.Buffer
	err = pack(&packed, top, slices.Concat(commands, common, licences))
	return top + extension, packed.Bytes(), err
}

func (p platform) build(version string) (commands []file, err error) {
	scratch, err := os.MkdirTemp("", "parl-release")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	_, err = p.goTool("build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -X parl/internal/cli.Version="+version,
		"-o", scratch, "./cmd/...")
	if err != nil {
		return nil, err
	}
	built, err := os.ReadDir(scratch)
	for _, entry := range built {
		content, err := os.ReadFile(filepath.Join(scratch, entry.Name()))
		if err != nil {
			return nil, err
		}
		commands = append(commands, file{entry.Name(), 0o755, content})
	}
	return commands, err
}

func (p platform) goTool(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+p.system, "GOARCH="+p.processor)
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(output)), nil
}
