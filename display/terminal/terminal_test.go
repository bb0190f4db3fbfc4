package terminal_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/display/terminal"
	"parl/vm"
)

func drawn(t *testing.T, screen *vm.Screen, options terminal.Options) string {
	t.Helper()
	var text strings.Builder
	require.NoError(t, terminal.Draw(&text, screen, options))
	return text.String()
}

func TestDepths(t *testing.T) {
	screen := &vm.Screen{Width: 2, Height: 3, Pixels: []uint32{0xffffff, 0, 0, 0x0000ff, 0xff0000, 0xff0000}}
	for depth, want := range map[terminal.Depth]string{
		terminal.Monochrome: "▀█\n▀ \n",
		terminal.Colours256: "\x1b[38;5;196m\x1b[48;5;16m▀\x1b[48;5;21m▀\x1b[0m\n" +
			"\x1b[38;5;231m▀\x1b[38;5;16m▀\x1b[0m\n",
		terminal.TrueColour: "\x1b[38;2;255;0;0m\x1b[48;2;0;0;0m▀\x1b[48;2;0;0;255m▀\x1b[0m\n" +
			"\x1b[38;2;255;255;255m▀\x1b[38;2;0;0;0m▀\x1b[0m\n",
	} {
		assert.Equal(t, want, drawn(t, screen, terminal.Options{Depth: depth}))
	}
}

func TestPictureShrinksToFit(t *testing.T) {
	screen := vm.NewScreen(8, 8)
	screen.WriteBox(0, 0, 1, 8, 0xffffff)
	assert.Equal(t, "█   \n█   \n", drawn(t, screen, terminal.Options{Columns: 5, Rows: 40}))
	assert.Equal(t, "█   \n█   \n", drawn(t, screen, terminal.Options{Columns: 80, Rows: 2}))
}

func TestLive(t *testing.T) {
	var text strings.Builder
	live, screen := terminal.NewLive(&text), vm.NewScreen(1, 4)
	require.NoError(t, live.Show(screen, terminal.Options{}))

	text.Reset()
	require.NoError(t, live.Show(screen, terminal.Options{}))
	assert.Empty(t, text.String(), "an unchanged picture is not drawn again")

	screen.Clear(0xffffff)
	require.NoError(t, live.Show(screen, terminal.Options{}))
	assert.Contains(t, text.String(), "\r\x1b[2A█\n█\n")

	text.Reset()
	require.NoError(t, live.Above(func() { text.WriteString("42\n") }))
	assert.Equal(t, "\r\x1b[2A\x1b[J42\n█\n█\n", text.String())
}
