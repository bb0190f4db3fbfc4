package acceptance

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/internal/testkit/tooltest"
)

func TestNeovimWithTheManualsSetUp(t *testing.T) {
	tooltest.Need(t, "nvim")
	u := newUser(t)
	const path = "docs/editors.md"
	for _, b := range parsePage(t, path, readFile(t, root, path)).blocks {
		if b.language == "lua" {
			u.save("config/nvim/init.lua", strings.Join(b.lines, "\n"))
		}
	}
	for _, kind := range []string{"CONFIG", "DATA", "STATE", "CACHE"} {
		u.env = append(u.env, "XDG_"+kind+"_HOME="+filepath.Join(u.folder, strings.ToLower(kind)))
	}
	u.save("a.parl", "/* 🎨 */ let count: int = 1;\r\n\tif(true){ /* 🎨 */ __print cuont; }\r\n")
	u.save("a.parir", ".main\npush #PC+3\njmp\nnop\nhalt\n")
	script, err := filepath.Abs("testdata/neovim.lua")
	require.NoError(t, err)

	u.must("nvim", "--headless", "-S", script)
	assert.Equal(t, "/* 🎨 */ let total: int = 1;\r\nif (true) { /* 🎨 */\r\n    __print total;\r\n}\r\n",
		readFile(t, u.folder, "a.parl"))
}
