package maps

import "github.com/lambdalifter/lifter/sim"

// island is a strip of the canvas between two walls, with a path of earth around its edge.
type island struct{ left, right int }

// drawIslands draws up to seven mines side by side, and chains them by jumps in a random
// order. The trampolines left over skip ahead, and so strand the islands between.
// The route clears one island after another, and wins.
func (c *canvas) drawIslands() sim.Route {
	const most, narrowest, letters = 7, 8, 9
	c.scatter(mix{{' ', c.between(20, 120)}, {'\\', c.between(30, 70)}, {'*', c.between(20, 60)}, {'#', c.between(10, 50)}})
	count := min(max((c.width-1)/narrowest, 1), c.between(most-2, most))
	islands := make([]island, count)
	for i, place := range c.shuffled(count) {
		islands[i] = c.drawIsland(place*(c.width-1)/count, (place+1)*(c.width-1)/count)
	}
	start := c.width + islands[0].left
	c.cells[start], c.cells[start+1] = 'R', '\\'

	entrances, exits := []int{start}, []int{}
	for i := 1; i < count; i++ {
		exits = append(exits, c.addGate(islands[i-1], 'A'+byte(i-1)))
		entrances = append(entrances, c.addGate(islands[i], '0'+byte(i)))
		c.set("Trampoline %c targets %d", 'A'+i-1, i)
	}
	exits = append(exits, c.addGate(islands[count-1], 'L'))
	for letter := count - 1; letter < letters && count > 2; letter++ {
		from := c.below(count - 2)
		c.addGate(islands[from], 'A'+byte(letter))
		c.set("Trampoline %c targets %d", 'A'+letter, c.between(from+2, count-1))
	}

	w := newWalker(c, start)
	for i, entrance := range entrances {
		if w.at = entrance; i > 0 {
			w.step(c.insideOf(entrance))
		}
		w.collect()
		w.leaveBy(exits[i])
	}
	w.buryTheRest()
	return w.route
}

// drawIsland walls off the columns between two others.
func (c *canvas) drawIsland(leftWall, rightWall int) island {
	for y := 1; y < c.height-1; y++ {
		c.put(rightWall, y, '#')
		for x := leftWall + 1; x < rightWall; x++ {
			if x == leftWall+1 || x == rightWall-1 || y == 1 || y == c.height-2 || y == c.height-3 && c.at(x, y) == '*' {
				c.put(x, y, '.')
			}
		}
	}
	return island{leftWall + 1, rightWall - 1}
}

// addGate puts symbol in the wall above or below an island, and returns its cell.
func (c *canvas) addGate(i island, symbol byte) int {
	for {
		if p := c.below(2)*(c.height-1)*c.width + c.between(i.left, i.right); c.cells[p] == '#' {
			c.cells[p] = symbol
			return p
		}
	}
}

// insideOf returns the cell within the mine that is next to a gate.
func (c *canvas) insideOf(gate int) int {
	if gate < c.width {
		return gate + c.width
	}
	return gate - c.width
}
