package replay

import (
	"fmt"
	"image"
	"image/color"
	"strings"

	"github.com/gdamore/tcell/v2"

	"github.com/lambdalifter/lifter/internal/bench/replay/tiles"
	"github.com/lambdalifter/lifter/internal/cli"
)

// The rows above and below the boards, and the columns between them.
const (
	headRows = 3
	footRows = 3
	paneGap  = 2
)

// canvas is a terminal to draw on.
type canvas struct {
	screen tcell.Screen
	colour bool
}

// view is the part of a mine that the terminal shows.
type view struct {
	*cursor
	corner image.Point // the top left cell
}

// follow scrolls as little as keeps the robot in the middle half of a window,
// whose size is in cells.
func (v *view) follow(window image.Point) {
	scroll := func(corner, robot, window, cells int) int {
		if robot < corner || robot >= corner+window {
			corner = robot - window/2
		}
		corner = min(max(corner, robot-window+window/4+1), robot-window/4)
		return max(min(corner, cells-window), 0)
	}
	robot, width := v.now().robot, v.mine.Width()
	v.corner.X = scroll(v.corner.X, robot%width, window.X, width)
	v.corner.Y = scroll(v.corner.Y, robot/width, window.Y, v.mine.Height())
}

func (p *player) draw() {
	p.screen.Clear()
	columns, rows := p.screen.Size()
	width := (columns+paneGap)/len(p.views) - paneGap
	height := min(max(rows-headRows-footRows, 1), p.show.mine().Height())
	plain, foot := tcell.StyleDefault, headRows+height
	for i, v := range p.views {
		left := i * (width + paneGap)
		title, ending := p.show.Title+"  "+v.Label, v.Ending()
		if len(p.views) > 1 {
			title = v.Label
		}
		if len(ending) > width {
			ending = v.verb() + " with score " + comma(v.Score())
		}
		robot, m := v.now().robot, v.mine
		p.put(left, 0, width, cli.Printable(title), plain.Bold(true))
		p.put(left, 1, width, fmt.Sprintf("%s  at %d,%d", v.progress(), robot%m.Width()+1, m.Height()-robot/m.Width()), plain)
		p.put(left, 2, width, v.supplies(), plain)
		p.drawBoard(v, image.Rect(left, headRows, left+width, foot))
		if v.over() {
			p.put(left, foot, width, ending, plain.Bold(true))
		}
	}
	p.put(0, foot+1, columns, p.transport(columns), plain)
	keys := "space play/pause  ←→ step  ↑↓ speed  home/end  q quit"
	if step := p.show.Difference(); step > 0 {
		keys += fmt.Sprintf("  d difference (%d)", step)
	}
	p.put(0, foot+2, columns, keys, plain.Dim(true))
	p.screen.Show()
}

// transport returns the line with the state of play and a bar for the step.
func (p *player) transport(columns int) string {
	const longestBar = 50
	state := "paused"
	if p.playing {
		state = "playing"
	}
	line := fmt.Sprintf("%-7s %5d/s ", state, speeds[p.speed])
	length := min(max(columns-len(line), 0), longestBar)
	done := length * p.step / max(p.show.Steps(), 1)
	return line + strings.Repeat("█", done) + strings.Repeat("░", length-done)
}

// put writes as much of text as fits in width columns.
func (c canvas) put(x, y, width int, text string, style tcell.Style) {
	for end := x + width; text != "" && x < end; {
		var used int
		if text, used = c.screen.Put(x, y, text, style); used == 0 {
			return
		}
		x += used
	}
}

// drawBoard gives a cell two columns, which makes it square, if the mine then
// fits or would not fit anyway.
func (c canvas) drawBoard(v *view, area image.Rectangle) {
	width, wide := v.mine.Width(), 2
	if width <= area.Dx() && 2*width > area.Dx() {
		wide = 1
	}
	window := image.Pt(min(area.Dx()/wide, width), area.Dy())
	v.follow(window)
	for y := range window.Y {
		for x := range window.X {
			glyphs, style := v.appearance((v.corner.Y+y)*width+v.corner.X+x, c.colour)
			for i, glyph := range glyphs[:wide] {
				c.screen.SetContent(area.Min.X+x*wide+i, area.Min.Y+y, glyph, nil, style)
			}
		}
	}
}

// appearance returns two characters for a cell, of which the first is enough.
func (v *view) appearance(cell int, colour bool) ([2]rune, tcell.Style) {
	symbol, wet := v.picture(cell), v.flooded(cell/v.mine.Width())
	glyphs, style := [2]rune{rune(symbol), ' '}, tcell.StyleDefault
	ink, paper := tiles.Colour(symbol), tiles.Dark
	switch symbol {
	case '\\':
		glyphs[0] = 'λ'
	case tiles.RobotInLift:
		glyphs[0] = 'R'
	}
	switch {
	case symbol == '#' || symbol == '.':
		glyphs[1], ink, paper = glyphs[0], blend(ink, tiles.Text), ink
	case glyphs[0] == 'R' || symbol == tiles.DeadRobot || symbol == 'O':
		style = style.Bold(true).Reverse(true)
	case v.isMissed(cell):
		ink, style = tiles.Lost, style.Bold(true).Underline(true)
	case v.isTrail(cell):
		glyphs[0], ink = '·', tiles.Trail
	case symbol == ' ' && wet:
		glyphs[0], ink = '~', tiles.Water
	default:
		style = style.Bold(true)
	}
	if wet {
		paper = blend(paper, tiles.Water)
	}
	if colour {
		return glyphs, style.Foreground(tcell.FromImageColor(ink)).Background(tcell.FromImageColor(paper))
	}
	if wet && symbol != '#' {
		glyphs[1] = '~'
	}
	return glyphs, style
}

// blend moves a colour a third of the way to another.
func blend(from, to color.RGBA) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8((2*int(a) + int(b)) / 3) }
	return color.RGBA{R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B), A: 0xff}
}
