package window

import (
	"fmt"
	"image"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"parl/display/picture"
)

// scene is all that decides how the window looks. It is drawn only when this changes.
type scene struct {
	size       image.Point
	density    float64 // pixels to a unit of the desktop
	version    int
	grid, help bool
	bar        bar
}

// game is the side of a Window that ebiten calls, all from one goroutine.
type game struct {
	*Window
	done    <-chan struct{}
	quit    bool
	failure error // met while drawing, which cannot return it

	scene, drawn scene
	place        image.Rectangle // of the picture
	cells        *ebiten.Image   // a pixel for each cell
	rgba         []byte
	uploaded     int // the version that cells holds
	painter      *painter
	bar, problem layer
	help         layer
}

// Layout asks for the screen's real pixels, so that nothing is blurred by scaling.
func (g *game) Layout(width, height int) (int, int) {
	w, h := g.LayoutF(float64(width), float64(height))
	return int(w), int(h)
}

// LayoutF is Layout for a desktop whose scale is a fraction.
func (g *game) LayoutF(width, height float64) (float64, float64) {
	g.scene.density = 1
	if monitor := ebiten.Monitor(); monitor != nil { // nil while the last one is unplugged
		g.scene.density = monitor.DeviceScaleFactor()
	}
	return max(1, math.Round(width*g.scene.density)), max(1, math.Round(height*g.scene.density))
}

// Update obeys the keys.
func (g *game) Update() error {
	if g.cells == nil {
		if err := g.upload(); err != nil {
			return err
		}
		close(g.opened)
	}
	if g.failure != nil {
		return g.failure
	}
	g.obeyKeys()
	select {
	case <-g.done:
		return ebiten.Termination
	default:
	}
	if g.quit {
		return ebiten.Termination
	}
	return nil
}

// Draw paints the window, if it has changed.
func (g *game) Draw(target *ebiten.Image) {
	g.scene.size = target.Bounds().Size()
	g.observe()
	now, before := g.scene, g.drawn
	if now == before {
		return
	}
	g.drawn = now
	if now.density != before.density {
		g.painter = newPainter(now.density)
	}
	resized := now.size != before.size || now.density != before.density
	if resized || now.bar != before.bar {
		g.bar.set(g.painter.bar(now.bar, now.size.X))
	}
	if resized || now.bar.Problem != before.bar.Problem {
		g.problem.set(g.painter.problem(now.bar.Problem, now.size))
	}

	target.Fill(rgb(backdrop))
	barTop := now.size.Y - g.bar.size.Y
	room := image.Rect(0, 0, now.size.X, max(1, barTop-g.problem.size.Y))
	g.drawCells(target, room)
	g.problem.draw(target, image.Pt(0, room.Max.Y))
	g.bar.draw(target, image.Pt(0, barTop))
	if now.help {
		if resized || !before.help {
			g.help.set(g.painter.help())
		}
		g.help.draw(target, image.Pt(now.size.X, barTop).Sub(g.help.size).Div(2))
	}
}

// observe brings the scene up to date with the program and the pointer.
func (g *game) observe() {
	g.scene.bar = bar{Status: g.program.Status()}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.uploaded != g.version {
		g.failure = g.upload()
	}
	cell, pointing := cellAt(image.Pt(ebiten.CursorPosition()), image.Pt(g.screen.Width, g.screen.Height), g.place)
	if pointing {
		g.scene.bar.pointing, g.scene.bar.cell, g.scene.bar.colour = true, cell, g.screen.At(cell.X, cell.Y)
	}
	if time.Now().Before(g.noticeUntil) {
		g.scene.bar.notice = g.notice
	}
	g.scene.version = g.version
}

// upload sends the screen to the graphics card. Its size changes if a watched program's size comment does.
func (g *game) upload() error {
	size := image.Pt(g.screen.Width, g.screen.Height)
	if limit := ebiten.MaxImageSize(); max(size.X, size.Y) > limit {
		return fmt.Errorf("the graphics card shows at most %d cells a side", limit)
	}
	if g.cells == nil || g.cells.Bounds().Size() != size {
		g.cells = newTexture(size)
	}
	g.rgba, g.uploaded = g.screen.AppendRGBA(g.rgba[:0]), g.version
	g.cells.WritePixels(g.rgba)
	return nil
}

func (g *game) drawCells(target *ebiten.Image, room image.Rectangle) {
	cells := g.cells.Bounds().Size()
	g.place = fit(cells, room)
	var options ebiten.DrawImageOptions
	options.GeoM.Scale(float64(g.place.Dx())/float64(cells.X), float64(g.place.Dy())/float64(cells.Y))
	options.GeoM.Translate(float64(g.place.Min.X), float64(g.place.Min.Y))
	scale := g.place.Dx() / cells.X
	if scale == 0 {
		options.Filter = ebiten.FilterLinear
	}
	target.DrawImage(g.cells, &options)

	if g.scene.grid && scale > 1 {
		rule := func(line image.Rectangle) { target.SubImage(line).(*ebiten.Image).Fill(rgb(picture.GridColour)) }
		for x := g.place.Min.X + scale; x < g.place.Max.X; x += scale {
			rule(image.Rect(x, g.place.Min.Y, x+1, g.place.Max.Y))
		}
		for y := g.place.Min.Y + scale; y < g.place.Max.Y; y += scale {
			rule(image.Rect(g.place.Min.X, y, g.place.Max.X, y+1))
		}
	}
}

// layer is a painted image on the graphics card.
type layer struct {
	texture *ebiten.Image // nil if there is nothing to show
	size    image.Point
}

func (l *layer) set(painted *image.RGBA) {
	if size := painted.Rect.Size(); size != l.size {
		if l.texture != nil {
			l.texture.Deallocate()
		}
		*l = (layer{size: size})
		if !painted.Rect.Empty() {
			l.texture = newTexture(size)
		}
	}
	if l.texture != nil {
		l.texture.WritePixels(painted.Pix)
	}
}

func (l *layer) draw(target *ebiten.Image, at image.Point) {
	if l.texture != nil {
		var options ebiten.DrawImageOptions
		options.GeoM.Translate(float64(at.X), float64(at.Y))
		target.DrawImage(l.texture, &options)
	}
}

// newTexture stays out of ebiten's shared atlas, which suits images that seldom change.
func newTexture(size image.Point) *ebiten.Image {
	return ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
}
