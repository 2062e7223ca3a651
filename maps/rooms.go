package maps

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/lambdalifter/lifter/sim"
)

//go:embed rooms.txt
var roomsText string

// room is a small mine with a door in each side. Nothing in it moves until the robot enters.
// Its doors and routes are indexed by side: the left is 0, and the right 1.
type room struct {
	rows   []string
	doors  [2]int       // their rows
	routes [2]sim.Route // from each door to the other
}

var rooms = sync.OnceValue(func() (all []room) {
	for _, text := range strings.Split(strings.TrimSpace(roomsText), "\n\n")[1:] {
		lines := strings.Split(text, "\n")
		r := room{rows: lines[3:], routes: [2]sim.Route{sim.Route(lines[1]), sim.Route(lines[2])}}
		r.doors[0] = slices.IndexFunc(r.rows, func(row string) bool { return row[0] == '.' })
		r.doors[1] = slices.IndexFunc(r.rows, func(row string) bool { return row[len(row)-1] == '.' })
		all = append(all, r)
	}
	return all
})

func (r room) width() int { return len(r.rows[0]) }

// placedRoom is a room with the canvas's column and row of its top left corner.
type placedRoom struct {
	room
	left, top int
}

// drawRooms draws rows of rooms, with a street between any two and around them all.
// The route goes through the rooms of each row in turn, to the right and back, and wins.
func (c *canvas) drawRooms() sim.Route {
	c.fill('#')
	c.drawStreet(1, 1, c.width-2, 1)
	s := stroller{x: 1, y: 1}
	s.moveTo(2, 1) // a mine too small for any room has only this lambda
	street := 1
	for side := 0; ; side = 1 - side {
		row, below := c.drawRoomRow(street + 1)
		if len(row) == 0 {
			break
		}
		if side == 1 {
			slices.Reverse(row)
		}
		s.moveTo(row[0].street(side), street)
		for _, r := range row {
			s.cross(r, side)
		}
		street = below
		s.moveTo(s.x, street)
	}
	c.put(1, 1, 'R')
	c.put(2, 1, '\\')
	liftColumn := c.between(1, c.width-2)
	c.put(liftColumn, street+1, 'L')
	s.moveTo(liftColumn, street+1)
	return s.route
}

// drawRoomRow draws the rooms that fit from a row down, and the streets beside and
// below them. It returns them with the row of the street below.
func (c *canvas) drawRoomRow(top int) (row []placedRoom, below int) {
	tallest := c.height - 2 - top
	for left := 2; ; {
		fitting := slices.DeleteFunc(slices.Clone(rooms()), func(r room) bool { return len(r.rows) > tallest || left+r.width() > c.width-2 })
		if len(fitting) == 0 {
			break
		}
		r := placedRoom{fitting[c.below(len(fitting))], left, top}
		for y, cells := range r.rows {
			copy(c.cells[(top+y)*c.width+left:], cells)
		}
		row, below, left = append(row, r), max(below, top+len(r.rows)), left+r.width()+1
	}
	for _, r := range row {
		c.drawStreet(r.street(0), top, r.street(0), below)
		c.drawStreet(r.street(1), top, r.street(1), below)
	}
	if len(row) > 0 {
		c.drawStreet(1, below, c.width-2, below)
	}
	return row, below
}

// street returns the column of the street on one side of the room.
func (r placedRoom) street(side int) int { return r.left - 1 + side*(r.width()+1) }

func (c *canvas) drawStreet(left, top, right, bottom int) {
	for y := top; y <= bottom; y++ {
		for x := left; x <= right; x++ {
			c.put(x, y, ' ')
		}
	}
}

// stroller makes a route along streets.
type stroller struct {
	x, y  int
	route sim.Route
}

// moveTo goes sideways, and then up or down.
func (s *stroller) moveTo(x, y int) {
	for i, steps := range [len(walks)]int{s.x - x, x - s.x, s.y - y, y - s.y} {
		s.route = append(s.route, slices.Repeat(walks[i:i+1], max(steps, 0))...)
	}
	s.x, s.y = x, y
}

// cross goes from the street on one side of a room, through it, to that on the other.
func (s *stroller) cross(r placedRoom, side int) {
	onwards := [...]sim.Move{sim.Right, sim.Left}[side]
	s.moveTo(s.x, r.top+r.doors[side])
	s.route = append(append(append(s.route, onwards), r.routes[side]...), onwards)
	s.x, s.y = r.street(1-side), r.top+r.doors[1-side]
}
