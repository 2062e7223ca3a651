package maps

import (
	"bytes"
	"slices"

	"github.com/lambdalifter/lifter/sim"
)

// walker makes the known route of a mine in which nothing has to move: every rock
// rests on earth or a wall, and the walker never steps under one. It goes to the
// nearest goal again and again. Cells are indexes of the canvas.
type walker struct {
	c     *canvas
	at    int
	route sim.Route
	cells []byte // as the route leaves them, with walls where it may not go

	// Scratch of the breadth-first search.
	queue []int32
	steps []int32 // by cell: from the walker, plus one; 0 is not reached
}

// newWalker takes away the rocks of c that could move, and starts at a cell.
func newWalker(c *canvas, at int) *walker {
	for p, symbol := range c.cells {
		if symbol == '*' && c.cells[p+c.width] != '.' && c.cells[p+c.width] != '#' {
			c.cells[p] = '.'
		}
	}
	w := &walker{c: c, at: at, cells: bytes.Repeat([]byte{'#'}, len(c.cells)), steps: make([]int32, len(c.cells))}
	for p := c.width; p < len(c.cells); p++ {
		if symbol := c.cells[p]; (symbol == '.' || symbol == ' ' || symbol == '\\' || symbol == 'R') && c.cells[p-c.width] != '*' {
			w.cells[p] = symbol
		}
	}
	return w
}

// offsets returns what each of walks adds to a cell.
func (c *canvas) offsets() [len(walks)]int { return [...]int{-1, 1, -c.width, c.width} }

// moveBetween returns the move from a cell to one beside it.
func (c *canvas) moveBetween(from, to int) sim.Move {
	offsets := c.offsets()
	return walks[slices.Index(offsets[:], to-from)]
}

// search spreads from the sources for at most so many steps, and returns the
// nearest cell that is a goal, if any. The walker's steps then hold the distances.
func (w *walker) search(sources []int, most int, isGoal func(p, steps int) bool) (goal int, found bool) {
	for _, p := range w.queue {
		w.steps[p] = 0
	}
	w.queue = w.queue[:0]
	for _, p := range sources {
		w.queue, w.steps[p] = append(w.queue, int32(p)), 1
	}
	offsets := w.c.offsets()
	for i := 0; i < len(w.queue) && int(w.steps[w.queue[i]])-1 <= most; i++ {
		p := int(w.queue[i])
		if isGoal(p, int(w.steps[p])-1) {
			return p, true
		}
		for _, offset := range offsets {
			if q := p + offset; w.cells[q] != '#' && w.steps[q] == 0 {
				w.queue, w.steps[q] = append(w.queue, int32(q)), w.steps[p]+1
			}
		}
	}
	return 0, false
}

// walkTo goes to the nearest goal within so many steps, shaving any beard on the
// way. It returns the cells that it entered, and whether there was a goal.
func (w *walker) walkTo(most int, isGoal func(p, steps int) bool) (path []int, found bool) {
	p, found := w.search([]int{w.at}, most, isGoal)
	for offsets := w.c.offsets(); found && p != w.at; {
		path = append(path, p)
		p += offsets[slices.IndexFunc(offsets[:], func(offset int) bool { return w.steps[p+offset] == w.steps[p]-1 })]
	}
	slices.Reverse(path)
	for _, p := range path {
		if w.cells[p] == 'W' {
			w.route = append(w.route, sim.Shave)
		}
		w.cells[p] = ' '
		w.step(p)
	}
	return path, found
}

func (w *walker) step(to int) { w.route, w.at = append(w.route, w.c.moveBetween(w.at, to)), to }

// collect takes every lambda that it can reach.
func (w *walker) collect() {
	for found := true; found; {
		_, found = w.walkTo(len(w.cells), func(p, _ int) bool { return w.cells[p] == '\\' })
	}
}

// leaveBy walks into a lift or a trampoline. It must be able to.
func (w *walker) leaveBy(gate int) {
	offsets := w.c.offsets()
	w.walkTo(len(w.cells), func(p, _ int) bool { return slices.Contains(offsets[:], gate-p) })
	w.step(gate)
}

// buryTheRest turns the lambdas that the route leaves into earth. No rock is over one, so that moves nothing.
func (w *walker) buryTheRest() {
	for p, symbol := range w.cells {
		if symbol == '\\' {
			w.c.cells[p] = '.'
		}
	}
}
