package acceptance

import (
	"crypto/sha256"
	"debug/buildinfo"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/internal/cli"
	"parl/internal/testkit/tooltest"
	"parl/parir"
)

func TestAnUnpackedArchiveWorks(t *testing.T) {
	t.Parallel()
	tooltest.Need(t, "tar")
	u, developer := newUser(t), newDeveloper(t)
	developer.must("go", "run", "./internal/release", "-o", u.folder, "-version", "9.8.7",
		runtime.GOOS+"/"+runtime.GOARCH)
	require.NoError(t, os.RemoveAll(developer.folder))

	top := "parl-9.8.7-" + runtime.GOOS + "-" + runtime.GOARCH
	archive, parlvm := top+".tar.gz", "parlvm"
	if runtime.GOOS == "windows" {
		archive, parlvm = top+".zip", "parlvm.exe"
	}
	sum := sha256.Sum256([]byte(readFile(t, u.folder, archive)))
	assert.Equal(t, fmt.Sprintf("%x  %s\n", sum, archive), readFile(t, u.folder, "SHA256SUMS"))

	u.must("tar", "-xf", archive)
	u.bin = filepath.Join(u.folder, top)
	assert.Equal(t, "parlc version 9.8.7\n", u.must("parlc", "--version"))
	assert.Equal(t, "parlvm version 9.8.7\n", u.must("parlvm", "--version"))
	u.triesEverything()
	u.must("parlvm", "--headless", "--frames", "1", top+"/examples/plasma.parl")

	for _, path := range []string{
		"README.md", "CHANGELOG.md", "docs/images/gallery.png", "editors/vscode/README.md", "licences/go/LICENSE",
	} {
		assert.FileExists(t, filepath.Join(u.bin, path))
	}
	assert.NoFileExists(t, filepath.Join(u.bin, "examples/examples.go"))
	built, err := buildinfo.ReadFile(filepath.Join(u.bin, parlvm))
	require.NoError(t, err)
	require.NotEmpty(t, built.Deps)
	for _, library := range built.Deps {
		assert.DirExists(t, filepath.Join(u.bin, "licences", library.Path))
	}
}

func TestTheChangelogHasTheVersions(t *testing.T) {
	changelog := readFile(t, root, "CHANGELOG.md")
	assert.Contains(t, changelog, "\n## "+cli.Version+"\n")
	assert.Contains(t, changelog, fmt.Sprintf("| marks in a listing | %d |", parir.MarksVersion))
}
