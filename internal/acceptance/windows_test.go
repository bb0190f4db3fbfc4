//go:build linux && amd64

package acceptance

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/internal/testkit/tooltest"
)

const mingw = "x86_64-w64-mingw32-gcc"

// Go's runtime needs this one function, which Wine 8 lacks.
const randomLibrary = `
unsigned char SystemFunction036(void *buffer, unsigned long size);
__declspec(dllexport) int ProcessPrng(void *buffer, unsigned long long size) { return SystemFunction036(buffer, size); }
`

// A command knows that a file was dropped on it by the name of its parent, so this stands in for Explorer.
const explorer = `
#include <process.h>
int main(void) { return _spawnl(_P_WAIT, "parlc.exe", "parlc.exe", "prog.parl", (char *)0); }
`

// windowsUser has the Windows build of the commands, under Wine.
type windowsUser struct{ *user }

func newWindowsUser(t *testing.T) windowsUser {
	tooltest.Need(t, "wine", "wineserver", "script", mingw)
	u := windowsUser{&user{t: t, folder: t.TempDir(), bin: t.TempDir()}}
	u.env = []string{"GOOS=windows", "WINEPREFIX=" + t.TempDir(), "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml="}
	project, err := filepath.Abs(root)
	require.NoError(t, err)
	u.must("go", "build", "-C", project, "-o", u.folder, "./cmd/...")
	u.must("go", "test", "-C", project, "-c", "-o", u.folder, "./internal/files")
	u.save("random.c", randomLibrary)
	u.must(mingw, "-shared", "-o", "random.dll", "random.c", "-ladvapi32")
	return u
}

// cmd gives a line to cmd.exe. Its output goes to a file, because Wine's services would hold a pipe open.
func (u windowsUser) cmd(line string) (output string, exit int) {
	u.t.Helper()
	u.save("line.bat", "@"+line+"\r\n")
	log, err := os.Create(filepath.Join(u.bin, "log"))
	require.NoError(u.t, err)
	defer log.Close()
	command := u.command("wine", "cmd", "/c", "line.bat")
	command.Stdout, command.Stderr = log, log
	require.NoError(u.t, command.Start())
	_ = command.Wait() // the exit code says all
	return strings.ReplaceAll(readFile(u.t, log.Name()), "\r", ""), command.ProcessState.ExitCode()
}

func (u windowsUser) expect(line string, exit int, output string) {
	u.t.Helper()
	gotOutput, gotExit := u.cmd(line)
	assert.Contains(u.t, gotOutput, output, line)
	assert.Equal(u.t, exit, gotExit, "%s\n%s", line, gotOutput)
}

func TestWindowsBuild(t *testing.T) {
	u := newWindowsUser(t)
	defer u.run("wineserver", "--kill") // only the one that serves this test's WINEPREFIX

	u.expect(`copy random.dll C:\windows\system32\bcryptprimitives.dll`, 0, "")

	u.save("prog.parl", "// size: 4x3\r\nfun f(n: int) -> int { return n * 7; }\r\n__print f(__width);\r\n")
	u.expect("parlc prog.parl -o out.parir && parlvm out.parir", 0, "28\n")
	u.expect("parlc prog.parl -o out.parir && parlvm out.parir --engine native --png out.png", 0, "28\n")
	assert.True(t, strings.HasPrefix(readFile(t, u.folder, "out.png"), "\x89PNG"))
	u.expect("parlc prog.parl -o NUL", 0, "")

	u.save("work [1]/A.PARL", "__print   1;")
	u.save("work [1]/b.parl", "__print   2;")
	u.expect(`parlc -o "work [1]\*.parl"`, 2, "it holds a PArL program")
	u.expect(`parlc --fmt -w "work [1]\*.parl"`, 0, "")
	assert.Equal(t, "__print 1;\n", readFile(t, u.folder, "work [1]", "A.PARL"))
	assert.Equal(t, "__print 2;\n", readFile(t, u.folder, "work [1]", "b.parl"))
	u.expect("parlc --fmt -w *.none", 2, "cannot read *.none")

	u.save("explorer.c", explorer)
	u.must(mingw, "-o", "explorer.exe", "explorer.c")
	u.expect(`.\explorer.exe`, 0, ".main")

	u.grades()

	// Colour is used only once the console has agreed to escapes.
	u.env = append(u.env, "TERM=xterm", "NO_COLOR=")
	console, _ := u.run("script", "--quiet", "--command", "wine parlvm.exe random.c", os.DevNull)
	assert.Contains(t, console, "\x1b[1;31merror:")

	// Links, read-only files, closed pipes and files that are no programs all differ on Windows.
	u.expect("files.test.exe -test.skip Huge", 0, "PASS")
}
