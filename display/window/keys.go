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
	{"?  F1", "show or hide these keys", "?", []ebiten.Key{ebiten.KeyF1}, (*game).toggleHelp},
	{"Q  Esc", "quit", "q", nil, func(g *game) { g.quit = true }},
}

func (g *game) obeyKeys() {
	for _, character := range typedLetters() {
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

// typedLetters returns what was typed. Under a layout for another alphabet, such as
// Russian, the keys also bear the letters of a US keyboard, and those count.
func typedLetters() []rune {
	typed := ebiten.AppendInputChars(nil)
	for _, key := range inpututil.AppendJustPressedKeys(nil) {
		if ebiten.KeyA <= key && key <= ebiten.KeyZ && inAnotherAlphabet(string(typed)) {
			typed = append(typed, 'a'+rune(key-ebiten.KeyA))
		}
	}
	return typed
}

// inAnotherAlphabet asks the layout too, because Q types punctuation in Greek and in Hebrew.
func inAnotherAlphabet(typed string) bool {
	isLatin := func(r rune) bool { return unicode.Is(unicode.Latin, r) }
	if strings.ContainsFunc(typed, isLatin) {
		return false
	}
	return strings.ContainsFunc(typed+ebiten.KeyName(ebiten.KeyS), func(r rune) bool {
		return unicode.In(r, unicode.Letter, unicode.Mark) && !isLatin(r)
	})
}

func (g *game) toggleHelp() { g.scene.help = !g.scene.help }

func (g *game) save() {
	g.mutex.Lock()
	screen := g.screen.Clone()
	g.mutex.Unlock()
	g.program.Save(screen, g.scene.grid)
}
