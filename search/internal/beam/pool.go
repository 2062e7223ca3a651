package beam

import (
	"github.com/lambdalifter/lifter/sim"
)

// sharedTour is a tour that states share until their goals differ. One with no users
// yet may be changed.
type sharedTour struct {
	tour
	users int
}

// use adds a user. The first one readies the tour for estimates from where its robot is.
func (t *sharedTour) use(robot sim.Pos) {
	if t.users == 0 {
		t.Open(robot)
	}
	t.users++
}

// tourPool recycles tours.
type tourPool struct{ free []*sharedTour }

func (p *tourPool) get() *sharedTour {
	n := len(p.free)
	if n == 0 {
		return new(sharedTour)
	}
	fresh := p.free[n-1]
	p.free = p.free[:n-1]
	return fresh
}

func (p *tourPool) copyOf(old *sharedTour) *sharedTour {
	fresh := p.get()
	fresh.CopyFrom(&old.tour)
	return fresh
}

// release gives back the tours of a layer.
func (p *tourPool) release(layer []state) {
	for i := range layer {
		old := layer[i].tour
		if old.users--; old.users <= 0 {
			old.users = 0
			p.free = append(p.free, old)
		}
	}
}
