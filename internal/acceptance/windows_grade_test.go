//go:build linux && amd64

package acceptance

import (
	"regexp"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// This compiler takes a program that starts with a print, and meets any other with the end that it is given.
const dyingCompiler = `
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(int argc, char **argv) {
	char word[16] = "";
	fscanf(fopen(argv[2], "r"), "%15s", word);
	if (strcmp(word, "__print") == 0) return puts(".main\nhalt") < 0;
	if (strcmp(argv[1], "abort now") == 0) abort();
	exit(strtoul(argv[1], NULL, 16));
}
`

// grades tries the ways in which starting a compiler differs on Windows.
func (u windowsUser) grades() {
	u.expect("parlvm grade -- parlc :in -o :out", 2, `write .\parlc`)
	u.expect(`parlvm grade --case arrays/list_order -- .\parlc :in -o :out`, 0, "100%")
	u.save("text.exe", "no program")
	u.expect(`parlvm grade -- .\text.exe`, 2, "it is no program for this machine")

	u.save("dying.c", dyingCompiler)
	u.must(mingw, "-o", "my compiler.exe", "dying.c")
	u.save("wrap.bat", "@\"my compiler.exe\" %*\r\n")
	u.save("exam/bad.parl", "let x; // error")
	u.save("exam/bad.twin.parl", "__print 1;")
	for _, compiler := range []string{`".\my compiler.exe"`, `cmd /c wrap.bat`} {
		grade := "parlvm grade --suite exam -- " + compiler
		u.expect(grade+` "abort now" :in`, 0, "100%")
		u.expect(grade+" c0000409 :in", 0, "100%")
		u.expect(grade+" c0000005 :in", 1, "the compiler crashes")
	}
	output, _ := u.cmd(`parlvm grade --suite exam -- ".\my compiler.exe" c0000005 {in}`)
	again := regexp.MustCompile(`reproduce: (.*)`).FindStringSubmatch(output)
	require.NotNil(u.t, again, output)
	u.expect(again[1], 1, "the compiler crashes")

	u.save("class/ada/parlvm.txt", `--in-file src\in.parl --out-file out.txt -- ..\..\parlc src\in.parl -o out.txt`)
	u.expect("parlvm grade --suite exam --class class --report marks", 0, "30.0")
	assert.NotContains(u.t, readFile(u.t, u.folder, "marks", "students", "ada.html"), "could not be run")
}
