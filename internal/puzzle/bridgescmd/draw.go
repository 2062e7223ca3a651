package bridgescmd

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"github.com/lambdalifter/lifter/search/bridges"
)

// drawText returns a solved puzzle as a text grid with a row and a column
// between all cells, where a bridge between adjacent islands can show.
func drawText(p *bridges.Puzzle) string {
	rows, cols := p.Size()
	canvas := make([][]byte, 2*rows-1)
	for y := range canvas {
		canvas[y] = bytes.Repeat([]byte([]string{". ", "  "}[y%2]), cols)
	}
	for _, b := range p.Drawn() {
		for x := 2*b.Col1 + 1; x < 2*b.Col2; x++ {
			canvas[2*b.Row1][x] = "-="[b.Count-1]
		}
		for y := 2*b.Row1 + 1; y < 2*b.Row2; y++ {
			canvas[y][2*b.Col1] = "|H"[b.Count-1]
		}
	}
	for _, island := range p.Islands() {
		canvas[2*island.Row][2*island.Col] = byte('0' + island.Number)
	}
	var text strings.Builder
	for _, line := range canvas {
		text.Write(bytes.TrimRight(line, " "))
		text.WriteByte('\n')
	}
	return text.String()
}

// Lengths in the SVG picture, in pixels.
const (
	cellSize     = 40
	islandRadius = 14
	laneOffset   = 4 // of each half of a double bridge from the middle
)

// isOwnSVG recognises the start of what drawSVG writes. A drawing program that has saved the picture changes it.
var isOwnSVG = regexp.MustCompile(`^<svg xmlns="[^"]*" width="\d+" height="\d+" viewBox="[ \d]*">\r?\n<title>A solved Bridges puzzle</title>`).Match

// drawSVG returns a picture of a solved puzzle.
func drawSVG(p *bridges.Puzzle) []byte {
	rows, cols := p.Size()
	centre := func(index int) int { return (index + 1) * cellSize }
	var svg bytes.Buffer
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d">
<title>A solved Bridges puzzle</title>
<rect width="100%%" height="100%%" fill="#eef5fa"/>
<g stroke="#27445c" stroke-width="2.5">
`, centre(cols), centre(rows))
	for _, b := range p.Drawn() {
		for _, lane := range [][]int{{0}, {-laneOffset, laneOffset}}[b.Count-1] {
			dx, dy := lane, 0
			if b.Row1 == b.Row2 {
				dx, dy = 0, lane
			}
			fmt.Fprintf(&svg, `<line x1="%d" y1="%d" x2="%d" y2="%d"/>`+"\n", centre(b.Col1)+dx, centre(b.Row1)+dy, centre(b.Col2)+dx, centre(b.Row2)+dy)
		}
	}
	islands := p.Islands()
	for _, island := range islands {
		fmt.Fprintf(&svg, `<circle cx="%d" cy="%d" r="%d" fill="#fff"/>`+"\n", centre(island.Col), centre(island.Row), islandRadius)
	}
	svg.WriteString("</g>\n" + `<g fill="#14293a" font-family="sans-serif" font-size="17" font-weight="bold" text-anchor="middle">` + "\n")
	for _, island := range islands {
		fmt.Fprintf(&svg, `<text x="%d" y="%d" dy=".35em">%d</text>`+"\n", centre(island.Col), centre(island.Row), island.Number)
	}
	svg.WriteString("</g>\n</svg>\n")
	return svg.Bytes()
}
