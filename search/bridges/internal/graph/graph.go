// Package graph turns a grid of islands into what the solver and the hints
// reason about: links, the places where bridges could go, and which links cross.
package graph

// None stands for a missing link.
const None = -1

// Most is the number of bridges that one link can carry.
const Most = 2

// The directions in which a link can leave an island.
const (
	Up = iota
	Left
	Right
	Down
	Directions
)

// An Island is a numbered cell.
type Island struct {
	Row, Col int
	Need     int
	Links    [Directions]int32 // None where no island is in sight
}

// A Link joins two islands that see each other. A comes first in reading order.
type Link struct {
	A, B     int32
	Vertical bool
	Crosses  []int32
}

// Other returns the end of the link that is not island.
func (l *Link) Other(island int32) int32 { return l.A ^ l.B ^ island }

// A Graph holds the islands in reading order, and their links. It is immutable.
type Graph struct {
	Islands []Island
	Links   []Link
}

// New builds the graph of a grid given row by row, with 0 for water.
func New(cols int, cells []uint8) *Graph {
	n := 0
	for _, need := range cells {
		if need != 0 {
			n++
		}
	}
	g := &Graph{Islands: make([]Island, 0, n), Links: make([]Link, 0, 2*n)}
	above := noLinks(cols)
	for at, need := range cells {
		if need == 0 {
			continue
		}
		row, col, i := at/cols, at%cols, int32(len(g.Islands))
		g.Islands = append(g.Islands, Island{row, col, int(need), [Directions]int32{None, None, None, None}})
		if above[col] != None {
			g.join(above[col], i, Down, Up)
		}
		if i > 0 && g.Islands[i-1].Row == row {
			g.join(i-1, i, Right, Left)
		}
		above[col] = i
	}
	g.findCrossings(cols)
	return g
}

func noLinks(n int) []int32 {
	s := make([]int32, n)
	for i := range s {
		s[i] = None
	}
	return s
}

func (g *Graph) join(a, b int32, fromA, fromB int) {
	link := int32(len(g.Links))
	g.Islands[a].Links[fromA], g.Islands[b].Links[fromB] = link, link
	g.Links = append(g.Links, Link{A: a, B: b, Vertical: fromA == Down})
}

// findCrossings sweeps down the grid, remembering the link that runs through each column.
func (g *Graph) findCrossings(cols int) {
	through := noLinks(cols)
	for _, island := range g.Islands {
		through[island.Col] = island.Links[Down]
		h := island.Links[Left]
		if h == None {
			continue
		}
		for _, v := range through[g.Islands[g.Links[h].A].Col+1 : island.Col] {
			if v != None {
				g.Links[h].Crosses = append(g.Links[h].Crosses, v)
				g.Links[v].Crosses = append(g.Links[v].Crosses, h)
			}
		}
	}
}
