package maps

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
)

// canvas is a map being generated. Row 0 is the top.
type canvas struct {
	width, height int
	cells         []byte
	settings      []string
	// Only the source's raw output is used: its algorithm is fixed, while the
	// helpers of rand.Rand may change between Go releases.
	random *rand.PCG
}

// mix gives the share of each symbol in thousandths. The rest is earth.
type mix []struct {
	symbol   byte
	perMille int
}

// newCanvas returns earth with a wall around it.
func newCanvas(width, height int, seed, stream uint64) *canvas {
	c := &canvas{width: width, height: height, cells: bytes.Repeat([]byte{'#'}, width*height), random: rand.NewPCG(seed, stream)}
	for y := 1; y < height-1; y++ {
		for x := 1; x < width-1; x++ {
			c.put(x, y, '.')
		}
	}
	return c
}

func (c *canvas) at(x, y int) byte          { return c.cells[y*c.width+x] }
func (c *canvas) put(x, y int, symbol byte) { c.cells[y*c.width+x] = symbol }
func (c *canvas) inside(x, y int) bool      { return x > 0 && y > 0 && x < c.width-1 && y < c.height-1 }
func (c *canvas) below(n int) int           { return int(c.random.Uint64() % uint64(n)) }
func (c *canvas) anywhere() (x, y int)      { return 1 + c.below(c.width-2), 1 + c.below(c.height-2) }

func (c *canvas) fill(symbol byte) {
	for i := range c.cells {
		c.cells[i] = symbol
	}
}

// shuffled returns the numbers under n in a random order.
func (c *canvas) shuffled(n int) []int {
	order := make([]int, n)
	for i := range order {
		j := c.below(i + 1)
		order[i], order[j] = order[j], i
	}
	return order
}

// between returns a number from low to high, both included.
func (c *canvas) between(low, high int) int { return low + c.below(high-low+1) }

func (c *canvas) set(format string, args ...any) {
	c.settings = append(c.settings, fmt.Sprintf(format, args...))
}

func (c *canvas) pick(m mix) byte {
	roll := c.below(1000)
	for _, part := range m {
		if roll -= part.perMille; roll < 0 {
			return part.symbol
		}
	}
	return '.'
}

// scatter redraws every cell of earth from m.
func (c *canvas) scatter(m mix) {
	for i, symbol := range c.cells {
		if symbol == '.' {
			c.cells[i] = c.pick(m)
		}
	}
}

// ensure adds symbol if the map has none.
func (c *canvas) ensure(symbol byte) {
	if bytes.IndexByte(c.cells, symbol) < 0 {
		c.replaceGround(symbol)
	}
}

// replaceGround puts symbol on a random cell of earth or space, away from the
// robot's and the lift's rows if it can, and reports whether there was one.
func (c *canvas) replaceGround(symbol byte) bool {
	first := 3 * c.width
	start := first + c.below(len(c.cells)-first)
	for _, from := range []int{start, first, 0} {
		if i := bytes.IndexAny(c.cells[from:], ". "); i >= 0 {
			c.cells[from+i] = symbol
			return true
		}
	}
	return false
}

func (c *canvas) String() string {
	var text strings.Builder
	text.Grow(len(c.cells) + c.height)
	for y := range c.height {
		text.Write(c.cells[y*c.width : (y+1)*c.width])
		text.WriteByte('\n')
	}
	if len(c.settings) > 0 {
		text.WriteString("\n" + strings.Join(c.settings, "\n") + "\n")
	}
	return text.String()
}
