package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// extensionTarget is the extension for VS Code. It needs Node, and the extension's npm packages.
const extensionTarget = "vscode"

func packageExtension(version string) (name string, content []byte, err error) {
	scratch, err := os.MkdirTemp("", "parl-release")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(scratch)

	name = "parl-" + version + ".vsix"
	path := filepath.Join(scratch, name)
	npm := exec.Command("npm", "run", "package", "--", version, "--no-update-package-json", "--out", path)
	npm.Dir = "editors/vscode"
	npm.Env = append(os.Environ(), "TZ=UTC", "SOURCE_DATE_EPOCH=946684800") // a fixed date gives the same bytes
	if output, err := npm.CombinedOutput(); err != nil {
		return "", nil, fmt.Errorf("%w (has `npm --prefix %s ci` been run?)\n%s", err, npm.Dir, output)
	}
	content, err = os.ReadFile(path)
	return name, content, err
}
