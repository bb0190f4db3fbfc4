package prompt

import (
	"os"
	"strings"
	"time"
	"unicode/utf8"

	"parl/display/terminal"
	"parl/internal/cli"
	"parl/vm"
)

// Draw shows the display. In a terminal it replaces a picture that nothing has followed.
func (p *Prompt) Draw(screen *vm.Screen) {
	var drawing strings.Builder
	options := p.picture()
	// Without colour, black looks like the page, so a border shows where the display ends.
	bordered := options.Depth == terminal.Monochrome
	if bordered && min(options.Columns, options.Rows) > 2 {
		options.Columns, options.Rows = options.Columns-2, options.Rows-2
	}
	_ = terminal.Draw(&drawing, screen, options) // a Builder cannot fail
	picture := drawing.String()
	if bordered {
		rows := strings.Split(strings.TrimSuffix(picture, "\n"), "\n")
		edge := strings.Repeat("─", utf8.RuneCountInString(rows[0]))
		picture = "┌" + edge + "┐\n│" + strings.Join(rows, "│\n│") + "│\n└" + edge + "┘\n"
	}
	if p.editor != nil && p.pictureRows > 0 && cli.TakesEscapes(os.Stdout) {
		p.Printf("\r\x1b[%dA", p.pictureRows)
	}
	p.WriteString(picture)
	p.pictureRows, p.drawn = strings.Count(picture, "\n"), time.Now()
}

// Animate carries out a program's delay, and shows its display if it has drawn.
// Without a terminal there is nobody to watch, so it takes no time.
func (p *Prompt) Animate(screen *vm.Screen, drew bool, delay time.Duration) {
	if p.editor == nil {
		return
	}
	end := time.Now().Add(delay)
	if drew && end.Sub(p.drawn) >= moment {
		p.Draw(screen)
	}
	for !p.Interrupted() && time.Until(end) > 0 {
		time.Sleep(min(time.Until(end), moment))
	}
}
