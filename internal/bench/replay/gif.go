package replay

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"io"
	"maps"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	"github.com/lambdalifter/lifter/internal/bench/replay/tiles"
)

const (
	// MaxGIFSide is the widest and tallest map that a GIF shows, in cells.
	MaxGIFSide = 100
	// maxGIFFrames is kept to by leaving out steps.
	maxGIFFrames = 600

	// Sizes in pixels.
	gifBoard     = 720 // the longer side, if the tiles' limits allow
	gifLeastTile = 10
	gifMostTile  = 32
	gifLeastPane = 340
	gifMargin    = 8
	gifLine      = 20
	gifLettering = 14

	// Delays in hundredths of a second.
	gifStepDelay  = 12
	gifFirstDelay = 80
	gifLastDelay  = 300
)

// firstColours open every palette. The first is transparent.
var firstColours = color.Palette{color.RGBA{}, tiles.Water, tiles.Text}

var waterTint = image.NewUniform(color.NRGBA{R: tiles.Water.R, G: tiles.Water.G, B: tiles.Water.B, A: 76})

// WriteGIF writes the show as a looping animation.
func (s Show) WriteGIF(ctx context.Context, w io.Writer, frames Frames) error {
	if m := s.mine(); max(m.Width(), m.Height()) > MaxGIFSide {
		return fmt.Errorf("a GIF shows a map of up to %d × %[1]d, and this one is %d × %d; use --html", MaxGIFSide, m.Width(), m.Height())
	}
	frames.Every = max(frames.Every, (min(frames.To, s.Steps())-frames.From)/(maxGIFFrames-1)+1)
	painter := newPainter(s)
	film := newFilm(painter.canvas.Rect, painter.palette())
	for step := range frames.steps(s.Steps()) {
		if err := ctx.Err(); err != nil {
			return err
		}
		film.add(painter.paint(step))
	}
	film.Delay[0], film.Delay[len(film.Delay)-1] = gifFirstDelay, gifLastDelay
	return gif.EncodeAll(w, &film.GIF)
}

// IsGIF tells from the start of a file whether WriteGIF wrote it: its palette,
// which follows a header of fixed size, opens with the same colours in every one.
func IsGIF(head []byte) bool {
	const headerSize = 13
	var colours []byte
	for _, c := range firstColours {
		r, g, b, _ := c.RGBA()
		colours = append(colours, byte(r), byte(g), byte(b))
	}
	return len(head) > headerSize && bytes.HasPrefix(head, []byte("GIF89a")) && bytes.HasPrefix(head[headerSize:], colours)
}

// painter draws the frames of a GIF in full colour.
type painter struct {
	cursors []*cursor
	atlas   tiles.Atlas
	face    font.Face
	canvas  *image.RGBA
	board   image.Point // the size of one mine
}

func newPainter(s Show) *painter {
	m := s.mine()
	size := min(max(gifBoard/max(m.Width()*len(s.Tapes), m.Height()), gifLeastTile), gifMostTile)
	p := &painter{cursors: s.cursors(), atlas: tiles.NewAtlas(size), face: tiles.Face(gifLettering), board: image.Pt(m.Width(), m.Height()).Mul(size)}
	p.canvas = image.NewRGBA(image.Rect(0, 0, len(s.Tapes)*(max(p.board.X, gifLeastPane)+2*gifMargin), p.board.Y+2*gifLine+3*gifMargin))
	return p
}

func (p *painter) paint(step int) *image.RGBA {
	draw.Draw(p.canvas, p.canvas.Rect, image.NewUniform(tiles.Dark), image.Point{}, draw.Src)
	width := p.canvas.Rect.Dx() / len(p.cursors)
	for i, c := range p.cursors {
		c.seek(step)
		corner := image.Pt(i*width+(width-p.board.X)/2, gifMargin)
		p.paintBoard(c, corner)
		status := c.progress()
		if c.over() {
			status += "  " + c.verb()
		}
		pane := p.canvas.SubImage(image.Rect(i*width, 0, (i+1)*width, p.canvas.Rect.Dy())).(*image.RGBA)
		for n, line := range []string{status, c.supplies()} {
			dot := fixed.P(i*width+gifMargin, gifMargin+p.board.Y+(n+1)*gifLine)
			(&font.Drawer{Dst: pane, Src: image.NewUniform(tiles.Text), Face: p.face, Dot: dot}).DrawString(line)
		}
	}
	return p.canvas
}

func (p *painter) paintBoard(c *cursor, corner image.Point) {
	size, width := p.atlas.Size, c.mine.Width()
	for cell := range c.board {
		at := corner.Add(image.Pt(cell%width, cell/width).Mul(size))
		p.atlas.Draw(p.canvas, at, c.picture(cell))
		if c.isMissed(cell) {
			p.atlas.Draw(p.canvas, at, tiles.Missed)
		}
		if c.isTrail(cell) {
			dot := image.Rect(0, 0, size, size).Inset(size * 7 / 16).Add(at)
			draw.Draw(p.canvas, dot, image.NewUniform(tiles.Trail), image.Point{}, draw.Src)
		}
	}
	if depth := min(c.now().water, c.mine.Height()) * size; depth > 0 {
		water := image.Rect(0, p.board.Y-depth, p.board.X, p.board.Y).Add(corner)
		draw.Draw(p.canvas, water, waterTint, image.Point{}, draw.Over)
		water.Max.Y = water.Min.Y + 2
		draw.Draw(p.canvas, water, image.NewUniform(tiles.Water), image.Point{}, draw.Src)
	}
}

// palette returns a transparent colour and then the commonest colours of the
// tiles, dry and under water.
func (p *painter) palette() color.Palette {
	counts := make(map[color.RGBA]int)
	sheet := image.NewRGBA(p.atlas.Image.Rect)
	draw.Draw(sheet, sheet.Rect, image.NewUniform(tiles.Dark), image.Point{}, draw.Src)
	for _, layer := range []image.Image{p.atlas.Image, waterTint} {
		draw.Draw(sheet, sheet.Rect, layer, image.Point{}, draw.Over)
		for i := range sheet.Rect.Dx() * sheet.Rect.Dy() {
			counts[sheet.RGBAAt(i%sheet.Rect.Dx(), i/sheet.Rect.Dx())]++
		}
	}
	palette, served := slices.Clone(firstColours), make(map[[3]uint8]bool)
	for _, c := range slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a.R, b.R), cmp.Compare(a.G, b.G), cmp.Compare(a.B, b.B))
	}) {
		// One colour serves all that are close to it, which leaves room for rare ones.
		if shade := [3]uint8{c.R >> 4, c.G >> 4, c.B >> 4}; !served[shade] && len(palette) < 256 {
			palette, served[shade] = append(palette, c), true
		}
	}
	return palette
}

// film collects frames, keeping of each only the pixels that have changed.
type film struct {
	gif.GIF
	palette color.Palette
	nearest map[color.RGBA]uint8
	shown   *image.RGBA
}

func newFilm(bounds image.Rectangle, palette color.Palette) *film {
	f := &film{palette: palette, nearest: make(map[color.RGBA]uint8), shown: image.NewRGBA(bounds)}
	f.Config = image.Config{ColorModel: palette, Width: bounds.Dx(), Height: bounds.Dy()}
	return f
}

func (f *film) add(picture *image.RGBA) {
	frame := image.NewPaletted(picture.Rect, f.palette)
	var changed image.Rectangle
	for y := range picture.Rect.Dy() {
		from, to := y*picture.Stride, (y+1)*picture.Stride
		if bytes.Equal(picture.Pix[from:to], f.shown.Pix[from:to]) {
			continue
		}
		for x := range picture.Rect.Dx() {
			if c := picture.RGBAAt(x, y); c != f.shown.RGBAAt(x, y) {
				if _, known := f.nearest[c]; !known {
					f.nearest[c] = uint8(1 + f.palette[1:].Index(c))
				}
				frame.SetColorIndex(x, y, f.nearest[c])
				changed = changed.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	copy(f.shown.Pix, picture.Pix)
	if changed.Empty() {
		changed = image.Rect(0, 0, 1, 1)
	}
	f.Image = append(f.Image, frame.SubImage(changed).(*image.Paletted))
	f.Delay = append(f.Delay, gifStepDelay)
	f.Disposal = append(f.Disposal, gif.DisposalNone)
}
