package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/internal/testkit/scripts"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"parlc": main})
}

func TestScripts(t *testing.T) { scripts.Run(t) }

func TestRewritingKeepsTheEncoding(t *testing.T) {
	for before, after := range map[string]string{
		"f( );//\xe9\r\n":            "f(); //\xe9\r\n",
		"\ufefff( );":                "\ufefff();\n",
		"\xff\xfe{\x00 \x00}\x00":    "\xff\xfe{\x00}\x00\n\x00",
		"\xfe\xff\x00/\x00/\x00\xe9": "\xfe\xff\x00/\x00/\x00\xe9\x00\n",
	} {
		path := filepath.Join(t.TempDir(), "my café.PARL")
		require.NoError(t, os.WriteFile(path, []byte(before), 0o644))
		command := newCommand()
		command.SetArgs([]string{"--fmt", "-w", path})
		require.NoError(t, command.Execute())
		got, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, after, string(got))
	}
}
