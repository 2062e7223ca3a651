package tiles

import (
	"image"
	"image/color"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// circleSides is enough for a polygon to pass for a circle at any tile size.
const circleSides = 48

// pen fills shapes on one tile, whose corners are (0, 0) and (1, 1).
type pen struct {
	tile *image.RGBA
	size float32
}

// polygon fills the outline through the points x0, y0, x1, y1, ...
func (p pen) polygon(c color.Color, xy ...float32) {
	r := vector.NewRasterizer(p.tile.Rect.Dx(), p.tile.Rect.Dy())
	r.MoveTo(xy[0]*p.size, xy[1]*p.size)
	for i := 2; i < len(xy); i += 2 {
		r.LineTo(xy[i]*p.size, xy[i+1]*p.size)
	}
	r.ClosePath()
	r.Draw(p.tile, p.tile.Rect, image.NewUniform(c), image.Point{})
}

func (p pen) box(c color.Color, left, top, right, bottom float32) {
	p.polygon(c, left, top, right, top, right, bottom, left, bottom)
}

func (p pen) disc(c color.Color, x, y, radius float32) {
	p.polygon(c, circle(x, y, radius, 1)...)
}

// ring cuts its hole by going round it the other way.
func (p pen) ring(c color.Color, x, y, outer, inner float32) {
	p.polygon(c, append(circle(x, y, outer, 1), circle(x, y, inner, -1)...)...)
}

func circle(x, y, radius float32, direction float64) []float32 {
	var xy []float32
	for i := range circleSides + 1 {
		sin, cos := math.Sincos(direction * 2 * math.Pi * float64(i) / circleSides)
		xy = append(xy, x+radius*float32(cos), y+radius*float32(sin))
	}
	return xy
}

// letter centres text on the tile.
func (p pen) letter(c color.Color, text string, height float32) {
	d := font.Drawer{Dst: p.tile, Src: image.NewUniform(c), Face: Face(float64(height * p.size))}
	bounds, _ := d.BoundString(text)
	middle := fixed.Int26_6(p.size * 32)
	d.Dot = fixed.Point26_6{X: middle - (bounds.Min.X+bounds.Max.X)/2, Y: middle - (bounds.Min.Y+bounds.Max.Y)/2}
	d.DrawString(text)
}

var typeface = sync.OnceValue(func() *opentype.Font {
	f, err := opentype.Parse(gobold.TTF)
	if err != nil {
		panic(err) // The font is compiled in.
	}
	return f
})

// Face returns the tiles' lettering at a size in pixels.
func Face(size float64) font.Face {
	face, err := opentype.NewFace(typeface(), &opentype.FaceOptions{Size: size, DPI: 72})
	if err != nil {
		panic(err) // The font is compiled in.
	}
	return face
}
