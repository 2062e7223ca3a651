// Package tiles draws the cells of a mine, once for the replay page and the
// GIF alike. Every kind of cell has a shape of its own as well as a colour.
// Shapes are given in a unit square, so a tile is sharp at any size.
package tiles

import (
	"image"
	"image/color"
	"image/draw"
	"strings"
)

// Symbols lists the tiles in the order of an atlas: the map format's symbols,
// then the tiles that are not cells.
const Symbols = " #.*@\\RLOW!ABCDEFGHI123456789" + string(DeadRobot) + string(RobotInLift) + string(Missed)

// Tiles that are not cells.
const (
	// DeadRobot is the robot after it has been crushed or has drowned.
	DeadRobot = 'x'
	// RobotInLift is the robot after it has won.
	RobotInLift = 'r'
	// Missed is a ring, otherwise transparent, for a lambda never collected.
	Missed = '?'
)

// The colours of a mine, which is dark whatever surrounds it.
var (
	Dark   = rgb(0x14161c)
	Text   = rgb(0xeef1f6)
	Water  = rgb(0x3d9bff)
	Trail  = rgb(0x6fe8dc)
	Alarm  = rgb(0xff5d73)
	Lost   = rgb(0xff2bb8) // far from the beards' rust, also to the colour-blind
	wall   = rgb(0x434b5e)
	mortar = rgb(0x2f3544)
	earth  = rgb(0x5a3f2a)
	grit   = rgb(0x74543a)
	rock   = rgb(0xa9afba)
	shadow = rgb(0x7b828f)
	gold   = rgb(0xffd23f)
	green  = rgb(0x56d672)
	violet = rgb(0xb392ff)
	rust   = rgb(0xe8833a)
)

func rgb(c uint32) color.RGBA {
	return color.RGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: 0xff}
}

// Colour returns the one colour that stands for a tile too small for a shape.
func Colour(symbol byte) color.RGBA {
	switch symbol {
	case ' ':
		return Dark
	case '#':
		return wall
	case '.':
		return earth
	case '*':
		return rock
	case '\\', '@':
		return gold
	case 'R':
		return Trail
	case 'O', 'L', RobotInLift:
		return green
	case 'W':
		return rust
	case '!':
		return Text
	case DeadRobot:
		return Alarm
	case Missed:
		return Lost
	}
	return violet
}

// Atlas holds every tile at one size, side by side in the order of Symbols.
type Atlas struct {
	Image *image.RGBA
	Size  int
}

// NewAtlas draws the tiles size pixels wide.
func NewAtlas(size int) Atlas {
	atlas := Atlas{image.NewRGBA(image.Rect(0, 0, size*len(Symbols), size)), size}
	for i := range len(Symbols) {
		tile := image.NewRGBA(image.Rect(0, 0, size, size))
		paint(pen{tile, float32(size)}, Symbols[i])
		draw.Draw(atlas.Image, tile.Rect.Add(image.Pt(i*size, 0)), tile, image.Point{}, draw.Src)
	}
	return atlas
}

// Draw puts a tile on dst with its top left corner at a point.
func (a Atlas) Draw(dst draw.Image, at image.Point, symbol byte) {
	from := image.Pt(strings.IndexByte(Symbols, symbol)*a.Size, 0)
	draw.Draw(dst, image.Rect(0, 0, a.Size, a.Size).Add(at), a.Image, from, draw.Over)
}

func paint(p pen, symbol byte) {
	if symbol == Missed {
		p.ring(Lost, .5, .5, .48, .40)
		return
	}
	p.box(Dark, 0, 0, 1, 1)
	switch {
	case symbol == '#':
		p.box(mortar, 0, 0, 1, 1)
		p.box(wall, .03, .03, .97, .47)
		p.box(wall, 0, .53, .47, .97)
		p.box(wall, .53, .53, 1, .97)
	case symbol == '.':
		p.box(earth, 0, 0, 1, 1)
		for _, at := range [][2]float32{{.2, .24}, {.68, .16}, {.48, .52}, {.84, .66}, {.22, .8}} {
			p.disc(grit, at[0], at[1], .05)
		}
	case symbol == '*' || symbol == '@':
		p.polygon(shadow, .3, .07, .68, .05, .93, .3, .96, .68, .74, .96, .28, .96, .05, .72, .06, .32)
		p.polygon(rock, .3, .07, .68, .05, .88, .27, .86, .6, .64, .82, .26, .84, .05, .66, .06, .32)
		if symbol == '@' {
			p.disc(Dark, .5, .5, .31)
			p.letter(gold, "λ", .6)
		}
	case symbol == '\\':
		p.letter(gold, "λ", .88)
	case symbol == 'R' || symbol == DeadRobot:
		paintRobot(p, symbol == DeadRobot)
	case symbol == RobotInLift:
		p.box(green, 0, 0, 1, 1)
		p.box(Dark, .06, .06, .94, 1)
		paintRobot(p, false)
	case symbol == 'L':
		p.box(green, .08, .04, .92, 1)
		p.box(Dark, .16, .12, .84, 1)
		for _, x := range []float32{.29, .47, .65} {
			p.box(rock, x, .12, x+.06, 1)
		}
		p.box(rock, .16, .52, .84, .58)
	case symbol == 'O':
		p.box(green, .08, .04, .92, 1)
		p.polygon(Dark, .5, .18, .78, .54, .6, .54, .6, .86, .4, .86, .4, .54, .22, .54)
	case symbol == 'W':
		p.polygon(rust, .06, .08, .3, .2, .5, .1, .7, .2, .94, .08, .92, .76, .76, .6, .68, .92,
			.58, .72, .5, .98, .42, .72, .32, .92, .24, .6, .08, .76)
		p.box(Dark, .36, .32, .64, .4)
	case symbol == '!':
		p.box(Text, .18, .14, .82, .38)
		p.box(shadow, .24, .23, .76, .29)
		p.box(Text, .43, .38, .57, .92)
	case symbol >= 'A' && symbol <= 'I':
		p.polygon(violet, .5, 0, 1, .5, .5, 1, 0, .5)
		p.letter(Dark, string(symbol), .56)
	case symbol >= '1' && symbol <= '9':
		p.ring(violet, .5, .5, .45, .37)
		p.letter(violet, string(symbol), .6)
	}
}

func paintRobot(p pen, dead bool) {
	body := Trail
	if dead {
		body = Alarm
	}
	p.box(body, .47, .08, .53, .24)
	p.disc(body, .5, .09, .07)
	p.polygon(body, .2, .2, .8, .2, .9, .3, .9, .68, .8, .78, .2, .78, .1, .68, .1, .3)
	p.box(Text, .16, .82, .42, .97)
	p.box(Text, .58, .82, .84, .97)
	p.box(Dark, .36, .64, .64, .69)
	for _, x := range []float32{.33, .67} {
		if dead {
			p.polygon(Dark, x-.12, .36, x-.07, .31, x+.12, .5, x+.07, .55)
			p.polygon(Dark, x+.12, .36, x+.07, .31, x-.12, .5, x-.07, .55)
		} else {
			p.disc(Dark, x, .43, .1)
		}
	}
}
