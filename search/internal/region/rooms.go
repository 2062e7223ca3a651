package region

import (
	"cmp"
	"slices"

	"github.com/lambdalifter/lifter/internal/splitmix"
	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/sim"
)

const (
	roomCells      = 1800    // the most in one room
	cellsPerLambda = 60      // in a room that is worth entering
	largestSearch  = 1 << 22 // cells of a mine that is searched for rooms
)

// Door is a cell between two walls, with its neighbour on the side away from the room.
type Door struct{ Cell, Outside sim.Pos }

// Room is a small part of a mine, with rocks and lambdas, that has no way in but one or two doors.
type Room struct {
	Cells   []sim.Pos // with the doors
	Doors   []Door
	Lambdas int
	Narrow  bool // it is mostly corridor, and may be only a part of a maze
}

// cut is a door as a depth-first search met it. Doors that part the mine together have the same
// label, and one that does so alone has none; see FindRooms.
type cut struct {
	Door               // seen from the cells after it
	inside     sim.Pos // its other neighbour
	label      uint64
	first, end int // the cells that were found through it, by their place in the order of finding
}

// FindRooms returns the rooms of gr that the robot is not in. None lies within another.
//
// A depth-first search makes a tree of the cells. Every other link between neighbours closes a
// loop, and gets a random number. A door's label is the exclusive or of the numbers of the loops
// through it. Two doors then have the same label if every loop through one goes through the other.
func FindRooms(gr *grid.Ground) (rooms []Room) {
	const fewWalls = 8 // one cell in so many
	if cells := gr.Width() * gr.Height(); gr.Space > largestSearch || fewWalls*(cells-gr.Space) < cells {
		return nil
	}
	s := doorSearch{ground: gr, seen: grid.NewCellSet(gr.Map)}
	s.from(gr.Game.Robot())
	for _, p := range gr.Trampolines {
		s.from(gr.Target(gr.Cells[p]))
	}
	slices.SortFunc(s.cuts, func(a, b cut) int { return cmp.Or(cmp.Compare(a.label, b.label), cmp.Compare(a.first, b.first)) })
	var spans []span
	for rest := s.cuts; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].label == rest[0].label && rest[n].first < rest[n-1].end {
			n++
		}
		spans, rest = appendSpans(spans, rest[:n]), rest[n:]
	}
	gr.Meter.Tick(8 * len(s.cuts))

	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(b.size(), a.size()) })
	clear(s.seen)
	for _, sp := range spans {
		if s.seen.Has(sp.near.Cell) {
			continue
		}
		room := sp.room(s.order)
		for _, p := range room.Cells {
			s.seen.Add(p)
		}
		if room.survey(gr) {
			rooms = append(rooms, room)
		}
	}
	return rooms
}

// span is what lies behind one door and not behind another.
type span struct{ near, far *cut } // far is nil in a dead end

func (s span) size() int {
	if s.far == nil {
		return s.near.end - s.near.first
	}
	return s.near.end - s.near.first - (s.far.end - s.far.first) + 1
}

func (s span) room(order []sim.Pos) Room {
	if s.far == nil {
		return Room{Cells: slices.Clone(order[s.near.first:s.near.end]), Doors: []Door{s.near.Door}}
	}
	return Room{
		Cells: slices.Concat(order[s.near.first:s.far.first+1], order[s.far.end:s.near.end]),
		Doors: []Door{s.near.Door, {s.far.Cell, s.far.inside}},
	}
}

// appendSpans appends the longest stretches of a row of doors that are no larger than a room, less the corridors at their ends.
func appendSpans(spans []span, doors []cut) []span {
	corridor := func(i int) bool { return doors[i].inside == doors[i+1].Cell }
	for near := 0; near < len(doors); {
		for near+1 < len(doors) && corridor(near) {
			near++
		}
		if deadEnd := (span{near: &doors[near]}); doors[near].label == 0 && deadEnd.size() <= roomCells {
			return append(spans, deadEnd)
		}
		far := near
		for i := near + 1; i < len(doors) && (span{&doors[near], &doors[i]}).size() <= roomCells; i++ {
			if !corridor(i - 1) {
				far = i
			}
		}
		if far > near {
			spans = append(spans, span{&doors[near], &doors[far]})
		}
		near = max(far, near+1)
	}
	return spans
}

// survey counts the room's lambdas, and reports whether it is worth solving by itself. It is
// not if it has no rock to go wrong, or has the lift or a jump.
func (r *Room) survey(gr *grid.Ground) bool {
	rocks, narrow := 0, 0
	for _, p := range r.Cells {
		if gr.Cells[p].IsRock() {
			rocks++
		}
		if scores(gr.Cells[p]) {
			r.Lambdas++
		}
		if betweenWalls(gr, p) != 0 {
			narrow++
		}
		for _, offset := range gr.Offsets {
			if gr.Cells[p+offset] > sim.Robot {
				return false
			}
		}
	}
	gr.Meter.Tick(2 * len(r.Cells))
	r.Narrow = 2*narrow >= len(r.Cells)
	return rocks > 0 && len(r.Cells) <= cellsPerLambda*r.Lambdas
}

// betweenWalls returns the offset along the corridor that p is in, or 0 if it has no two opposite walls.
func betweenWalls(gr *grid.Ground, p sim.Pos) sim.Pos {
	switch c, up := gr.Cells, gr.Stride(); {
	case c[p-up] == sim.Wall && c[p+up] == sim.Wall:
		return 1
	case c[p-1] == sim.Wall && c[p+1] == sim.Wall:
		return up
	}
	return 0
}

// doorSearch is the depth-first search of FindRooms.
type doorSearch struct {
	ground *grid.Ground
	seen   grid.CellSet
	order  []sim.Pos
	cuts   []cut
}

// visit is a cell whose neighbours are being searched.
type visit struct {
	label uint64
	at    sim.Pos
	first int32
	next  grid.Direction
}

func (s *doorSearch) from(root sim.Pos) {
	const checkEvery = 4096
	gr := s.ground
	if s.seen.Has(root) {
		return
	}
	s.seen.Add(root)
	stack := []visit{{}, {at: root}}
	for n := 1; len(stack) > 1 && (n%checkEvery != 0 || gr.Meter.Going()); n++ {
		v, parent := &stack[len(stack)-1], &stack[len(stack)-2]
		if v.next == grid.Directions {
			s.leave(v, parent)
			stack = stack[:len(stack)-1]
			continue
		}
		q := v.at + gr.Offsets[v.next]
		v.next++
		switch c := gr.Cells[q]; {
		case solid(c) && q != root, q == parent.at:
		case s.seen.Has(q):
			v.label ^= splitmix.Mix(uint64(min(v.at, q))<<32 | uint64(max(v.at, q)))
		default:
			s.seen.Add(q)
			stack, s.order = append(stack, visit{at: q, first: int32(len(s.order))}), append(s.order, q)
		}
	}
}

// leave ends the visit of a cell, and notes it if it is a door.
func (s *doorSearch) leave(v, parent *visit) {
	gr := s.ground
	gr.Meter.Tick(3)
	parent.label ^= v.label
	if inside := 2*v.at - parent.at; gr.Cells[v.at] <= sim.Earth && betweenWalls(gr, v.at) != 0 && parent.at != sim.NoPos && !solid(gr.Cells[inside]) {
		s.cuts = append(s.cuts, cut{Door: Door{v.at, parent.at}, inside: inside, label: v.label, first: int(v.first), end: len(s.order)})
	}
}

// RoomAround returns the zone of start as a room whose way out is a cell that leads says yes to.
// It reports false if that is too large, has no such cell or no rock.
func RoomAround(gr *grid.Ground, start sim.Pos, leads func(sim.Cell) bool) (c Crossing, ok bool) {
	seen, rocks := map[sim.Pos]bool{start: true}, false
	c = Crossing{Cells: []sim.Pos{start}, From: start}
	for head := 0; head < len(c.Cells) && len(c.Cells) <= roomCells; head++ {
		for _, offset := range gr.Offsets {
			switch q := c.Cells[head] + offset; {
			case !solid(gr.Cells[q]) && !seen[q]:
				seen[q], c.Cells, rocks = true, append(c.Cells, q), rocks || gr.Cells[q].IsRock()
			case leads(gr.Cells[q]):
				c.To = q
			}
		}
	}
	gr.Meter.Tick(6 * len(c.Cells))
	return c, rocks && c.To != sim.NoPos && len(c.Cells) <= roomCells
}
