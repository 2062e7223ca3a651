package beam

import "github.com/lambdalifter/lifter/heuristic"

// plan is a tour that states share until their goals differ. One with no users
// yet may be changed.
type plan struct {
	heuristic.Tour
	users int
}

// planPool recycles plans.
type planPool struct{ free []*plan }

func (p *planPool) get() *plan {
	n := len(p.free)
	if n == 0 {
		return new(plan)
	}
	fresh := p.free[n-1]
	p.free = p.free[:n-1]
	return fresh
}

func (p *planPool) copyOf(old *plan) *plan {
	fresh := p.get()
	fresh.CopyFrom(&old.Tour)
	return fresh
}

// release gives back the plans of a layer.
func (p *planPool) release(layer []state) {
	for i := range layer {
		old := layer[i].plan
		if old.users--; old.users == 0 {
			p.free = append(p.free, old)
		}
	}
}
