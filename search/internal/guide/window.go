package guide

import (
	"math"
	"slices"

	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/search/internal/tour"
	"github.com/lambdalifter/lifter/sim"
)

const (
	maxSlots   = 32   // sites of a window, one for each bit of a state's Taken
	fieldCells = 2000 // the most that one site's distances cover
	unknown    = math.MaxUint8
	noSlot     = -1
)

// fieldSlack is how many steps longer than the shortest a way may be that a site's distances still cover.
const fieldSlack = 14

// row holds the distances from one cell to each site of the window.
type row struct {
	to   [maxSlots]uint8
	slot int8 // of the site at this cell
}

var blankRow = func() (r row) {
	for i := range r.to {
		r.to[i] = unknown
	}
	r.slot = noSlot
	return r
}()

// window is the next few sites of a tour, with the distances to each from the cells around it.
type window struct {
	ground *grid.Ground
	sites  []sim.Pos          // by slot
	kinds  [maxSlots]sim.Cell // by slot: what is there
	order  []int32            // slots, in the order of the tour
	open   bool               // the tour ends here, so any site may come last

	rows    []row     // the first is blank
	rowOf   []uint16  // by cell
	covered []sim.Pos // by row: its cell

	between [maxSlots][maxSlots]int32 // by slots: the steps from one site to another
	short   tour.Short
}

func (w *window) reset() {
	for _, p := range w.covered {
		w.rowOf[p] = 0
	}
	w.sites, w.rows, w.covered = w.sites[:0], append(w.rows[:0], blankRow), append(w.covered[:0], sim.NoPos)
}

// full reports whether there is no room for one more site.
func (w *window) full() bool {
	return len(w.sites) == maxSlots || len(w.rows)+fieldCells > math.MaxUint16
}

// at returns the distances from p.
func (w *window) at(p sim.Pos) *row { return &w.rows[w.rowOf[p]] }

// covers reports whether p is near a site.
func (w *window) covers(p sim.Pos) bool { return w.rowOf[p] != 0 }

// add gives a site the next slot, and reports whether it did. It does not if the way
// from the site before is too long for a field, or there is none.
func (w *window) add(site sim.Pos) bool {
	gr, f, slot := w.ground, &w.ground.Field, len(w.sites)
	previous := gr.Game.Robot()
	if slot > 0 {
		previous = w.sites[slot-1]
	}
	gr.Search(site, previous, &tolls)
	limit := grid.Far
	for range fieldCells {
		p := f.Pop()
		if p == sim.NoPos || f.Level() > limit || f.Distance(p) >= unknown {
			break
		}
		if w.rowOf[p] == 0 {
			w.rowOf[p] = uint16(len(w.rows))
			w.rows, w.covered = append(w.rows, blankRow), append(w.covered, p)
		}
		if int(w.at(p).to[slot]) <= f.Distance(p) {
			continue
		}
		if p == previous {
			limit = f.Level() + fieldSlack
		}
		w.at(p).to[slot] = uint8(f.Distance(p))
		gr.SpreadTo(p)
	}
	if limit == grid.Far {
		return false
	}
	w.sites, w.kinds[slot], w.at(site).slot = append(w.sites, site), gr.Cells[site], int8(slot)
	return true
}

// arrange finds a short order of the sites, which keeps the last one last unless the window is open.
func (w *window) arrange() {
	// Place 0 is the robot, and the sites follow. An open window has one more, which is next to all.
	count, robot := int32(len(w.sites)), w.ground.Game.Robot()
	distance := func(a, b int32) int {
		a, b = min(a, b), max(a, b)
		switch {
		case a == b || b > count:
			return 0
		case a == 0:
			return min(2*w.distance(robot, b-1), tour.Unknown)
		}
		there, back := w.distance(w.sites[a-1], b-1), w.distance(w.sites[b-1], a-1)
		if max(there, back) == tour.Unknown {
			return min(2*min(there, back), tour.Unknown)
		}
		return there + back
	}
	places := int(count) + 1
	if w.open {
		places++
	}
	w.order = w.order[:0]
	for _, place := range w.short.Order(places, distance, w.ground.Meter)[1 : count+1] {
		w.order = append(w.order, place-1)
	}
	w.measure()
}

// distance returns the steps from p to a site, or tour.Unknown.
func (w *window) distance(p sim.Pos, slot int32) int {
	if d := w.at(p).to[slot]; d != unknown {
		return int(d)
	}
	return tour.Unknown
}

// measure completes the distances: where a search did not come, the way is by the
// sites before or after in the order. It then fills in between.
func (w *window) measure() {
	var forward, backward [maxSlots]int // by place in the order: the steps from the site before, and from the one after
	for i, b := range w.order[min(1, len(w.order)):] {
		a := w.order[i]
		forward[i+1], backward[i] = int(w.at(w.sites[a]).to[b]), int(w.at(w.sites[b]).to[a])
	}
	for n := range w.rows[1:] {
		to, steps := &w.rows[n+1].to, unknown
		for i, slot := range w.order {
			steps = min(steps+forward[i], int(to[slot]))
			to[slot] = uint8(steps)
		}
		steps = unknown
		for i, slot := range slices.Backward(w.order) {
			steps = min(steps+backward[i], int(to[slot]))
			to[slot] = uint8(steps)
		}
	}
	for _, a := range w.order {
		for _, b := range w.order {
			w.between[a][b] = int32(w.at(w.sites[a]).to[b])
		}
	}
	w.ground.Meter.Tick(len(w.rows) * len(w.order) / 10)
}
