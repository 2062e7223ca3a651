package maps

// The ragged families follow the make-up of the crowd mines, on which the shares
// of cells and the ranges of the settings were measured.

// drawRagged draws one of the three ragged families.
func (c *canvas) drawRagged(family Family) {
	ground := mix{{' ', 298}, {'*', 212}, {'\\', 115}}
	if family != Ragged {
		ground = append(ground, mix{{'@', 5}, {'!', 6}, {'W', 1 + c.below(2)}}...)
	}
	c.drawOutline()
	// The robot starts in the part that the outline never cuts off.
	x, y := c.between(1, c.width*2/3-1), c.between(1, c.height*2/3-1)
	c.put(x, y, 'R')
	c.placeOnEarth('L')
	c.placeOnEarth('\\')
	if family != Ragged {
		c.placeOnEarth('W')
		c.set("Growth %d", c.between(3, 50))
		c.set("Razors %d", c.below(50))
		c.addTrampolines()
	}
	if family == RaggedFlood {
		c.set("Water %d", c.below(min(c.height/2, c.height-y-1)))
		c.set("Flooding %d", c.between(2, 17))
		c.set("Waterproof %d", c.between(4, 14))
	}
	c.scatter(ground)
	if c.at(x, y-1) == ' ' {
		c.put(x, y-1, '.') // no rock falls on the robot's first step
	}
}

// drawOutline cuts a wandering strip off the right side and the bottom. The
// strip is empty, and parted from the earth by a wall with pockets along it.
func (c *canvas) drawOutline() {
	const pocketDepth, pocketWallOneIn = 3, 7
	right, bottom := c.wanderingEdge(c.height, c.width), c.wanderingEdge(c.width, c.height)
	kept := func(x, y int) bool { return c.inside(x, y) && x < right[y] && y < bottom[x] }
	for y := 1; y < c.height-1; y++ {
		for x := 1; x < c.width-1; x++ {
			switch {
			case kept(x, y):
				nearCut := right[y] < c.width-1 && x >= right[y]-pocketDepth || bottom[x] < c.height-1 && y >= bottom[x]-pocketDepth
				if nearCut && c.below(pocketWallOneIn) == 0 {
					c.put(x, y, '#')
				}
			case kept(x-1, y) || kept(x+1, y) || kept(x, y-1) || kept(x, y+1):
				c.put(x, y, '#')
			default:
				c.put(x, y, ' ')
			}
		}
	}
}

// wanderingEdge returns a random walk of the given length that stays in the
// last quarter of a side.
func (c *canvas) wanderingEdge(length, side int) []int {
	const widestStep = 2
	edge := make([]int, length)
	at := side - 1 - c.below(1+side/8)
	for i := range edge {
		at = min(max(at+c.between(-widestStep, widestStep), side-side/4), side-1)
		edge[i] = at
	}
	return edge
}

// addTrampolines gives half of all mines from one to eight trampolines.
func (c *canvas) addTrampolines() {
	const most, cellsEach = 8, 40
	if c.below(2) == 0 {
		return
	}
	for i := range byte(min(c.between(1, most), len(c.cells)/cellsEach)) {
		c.placeOnEarth('A' + i)
		c.placeOnEarth('1' + i)
		c.set("Trampoline %c targets %c", 'A'+i, '1'+i)
	}
}

// placeOnEarth puts symbol on a random cell of earth. There must be one.
func (c *canvas) placeOnEarth(symbol byte) {
	for {
		if x, y := c.anywhere(); c.at(x, y) == '.' {
			c.put(x, y, symbol)
			return
		}
	}
}
