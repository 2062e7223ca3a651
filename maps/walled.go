package maps

// drawWalled draws the families that fill the rectangle and start at its top.
func (c *canvas) drawWalled(family Family) {
	switch family {
	case Earth:
		c.scatter(mix{{' ', 50}, {'\\', 40}, {'*', 40}, {'#', 30}})
	case Rocky:
		c.scatter(mix{{' ', 120}, {'\\', 70}, {'*', 190}, {'#', 30}})
	case Maze:
		c.drawMaze()
	case Caves:
		c.drawCaves()
	case Flood:
		c.scatter(mix{{' ', 80}, {'\\', 60}, {'*', 60}, {'#', 55}})
	case Mixed:
		c.scatter(mix{{' ', 100}, {'\\', 50}, {'*', 70}, {'#', 50}, {'@', 15}, {'!', 3}, {'W', 2}})
	}
	c.placeRobotAndLift()
	c.ensure('\\')
	switch family {
	case Flood:
		// The water reaches the top after about a fifth of the step limit.
		c.set("Water 1")
		c.set("Flooding %d", max(c.width/5, 8))
		c.set("Waterproof 12")
	case Mixed:
		c.addEveryRule()
	}
}

// carveTree leaves only corridors, a spanning tree of the odd cells, by depth-first search.
func (c *canvas) carveTree(corridor mix) {
	c.fill('#')
	type point struct{ x, y int32 }
	c.put(1, 1, '.')
	for path := []point{{1, 1}}; len(path) > 0; {
		here := path[len(path)-1]
		ways := make([]point, 0, 4)
		for _, d := range [...]point{{2, 0}, {-2, 0}, {0, 2}, {0, -2}} {
			if x, y := int(here.x+d.x), int(here.y+d.y); c.inside(x, y) && c.at(x, y) == '#' {
				ways = append(ways, point{int32(x), int32(y)})
			}
		}
		if len(ways) == 0 {
			path = path[:len(path)-1]
			continue
		}
		next := ways[c.below(len(ways))]
		c.put(int(here.x+next.x)/2, int(here.y+next.y)/2, c.pick(corridor))
		c.put(int(next.x), int(next.y), c.pick(corridor))
		path = append(path, next)
	}
}

// drawMaze opens some walls of a tree: without loops, one rock would cut the maze in two.
func (c *canvas) drawMaze() {
	const loopsPerMille = 40
	c.carveTree(mix{{' ', 200}, {'\\', 75}})
	for y := 1; y < c.height-2; y++ {
		for x := 1 + y%2; x < c.width-2; x += 2 {
			if c.at(x, y) == '#' && c.below(1000) < 2*loopsPerMille {
				c.put(x, y, c.pick(mix{{'*', 600}}))
			}
		}
	}
}

// drawCaves paints clumps, then sprinkles rocks.
func (c *canvas) drawCaves() {
	c.paintClumps(' ', 170, 32)
	c.paintClumps('#', 330, 16)
	c.paintClumps('\\', 140, 14)
	c.scatter(mix{{'*', 80}, {'\\', 8}})
}

// paintClumps paints one random walk of so many steps for each so many cells.
func (c *canvas) paintClumps(symbol byte, cellsEach, walk int) {
	for range max(len(c.cells)/cellsEach, 1) {
		x, y := c.anywhere()
		for range walk {
			if c.inside(x, y) {
				c.put(x, y, symbol)
			}
			// Clumps are wider than they are tall.
			if step := 2*c.below(2) - 1; c.below(3) == 0 {
				y += step
			} else {
				x += step
			}
		}
	}
}

// placeRobotAndLift starts the robot near the top, on cleared ground, and puts
// the lift in the top wall, where rising water comes last. Odd columns of the
// first row are corridors in a maze too.
func (c *canvas) placeRobotAndLift() {
	columns := (c.width - 1) / 2
	robot, lift := 1+2*c.below(columns), 1+2*c.below(columns)
	c.put(lift, 0, 'L')
	c.put(lift, 1, '.')
	if c.at(lift, 2) != '\\' {
		c.put(lift, 2, '.')
	}
	c.put(robot, 2, '.')
	c.put(robot, 1, 'R')
}

// addEveryRule adds what scattering cannot, or on a small map might not.
func (c *canvas) addEveryRule() {
	const cellsPerTrampoline = 250
	c.set("Flooding %d", max(c.width, 20))
	c.set("Waterproof 20")
	c.set("Growth 30")
	c.set("Razors 3")
	for _, symbol := range []byte("@W!") {
		c.ensure(symbol)
	}
	for i := range byte(min(1+len(c.cells)/cellsPerTrampoline, 7)) {
		if c.replaceGround('1'+i) && c.replaceGround('A'+i) {
			c.set("Trampoline %c targets %c", 'A'+i, '1'+i)
		}
	}
}
