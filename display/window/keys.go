package window

import (
	"slices"
	"strings"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// binding gives keys a meaning. Most are known by what they type, because
// ebiten names a key by its place on a US keyboard.
type binding struct {
	label, meaning string
	typed          string
	pressed        []ebiten.Key
	do             func(*game)
}

var bindings = []binding{
	{"Space", "pause or resume", " ", nil, func(g *game) { g.program.TogglePause() }},
	{"N  →", "advance one frame", "n", []ebiten.Key{ebiten.KeyArrowRight}, func(g *game) { g.program.NextFrame() }},
	{"R", "restart", "r", nil, func(g *game) { g.program.Restart() }},
	{"+  ↑", "faster", "+=", []ebiten.Key{ebiten.KeyArrowUp}, func(g *game) { g.program.ScalePace(2) }},
	{"-  ↓", "slower", "-", []ebiten.Key{ebiten.KeyArrowDown}, func(g *game) { g.program.ScalePace(0.5) }},
	{"G", "show or hide the grid", "g", nil, func(g *game) { g.scene.grid = !g.scene.grid }},
	{"S", "save a PNG", "s", nil, (*game).save},
	{"?  F1", "show or hide these keys", "?", []ebiten.Key{ebiten.KeyF1}, func(g *game) { g.scene.help = !g.scene.help }},
	{"Q  Esc", "quit", "q", nil, func(g *game) { g.quit = true }},
}

func (g *game) obeyKeys() {
	for _, character := range ebiten.AppendInputChars(nil) {
		for _, b := range bindings {
			if strings.ContainsRune(b.typed, unicode.ToLower(character)) {
				b.do(g)
			}
		}
	}
	for _, b := range bindings {
		if slices.ContainsFunc(b.pressed, inpututil.IsKeyJustPressed) {
			b.do(g)
		}
	}
	// Escape closes the list of keys before it closes the window.
	if inpututil.IsKeyJustPressed(ebiten.KeyEscape) {
		g.quit, g.scene.help = !g.scene.help, false
	}
}

func (g *game) save() {
	g.mutex.Lock()
	screen := g.screen.Clone()
	g.mutex.Unlock()
	g.program.Save(screen, g.scene.grid)
}
