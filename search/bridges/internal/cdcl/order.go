package cdcl

import "context"

const (
	absent = -1
	// activityDecay is the weight of a conflict relative to the next one.
	activityDecay = 0.95
	// beliefWeight scales the first activities, so that one conflict outweighs them.
	beliefWeight = 1e-3
	maxActivity  = 1e100
)

// order is a heap of variables, with those of the most recent conflicts on top.
type order struct {
	activity []float64
	heap     []int32
	index    []int32 // by variable: its place in the heap, or absent
	step     float64
}

func (o *order) init(vars int) {
	o.activity, o.heap, o.index, o.step = make([]float64, vars), make([]int32, 0, vars), make([]int32, vars), 1
	for v := range o.index {
		o.index[v] = absent
	}
}

func (o *order) insert(v int32) {
	if o.index[v] == absent {
		o.heap = append(o.heap, v)
		o.rise(v, int32(len(o.heap)-1))
	}
}

func (o *order) rise(v, at int32) {
	for at > 0 {
		parent := o.heap[(at-1)/2]
		if o.activity[parent] >= o.activity[v] {
			break
		}
		o.heap[at], o.index[parent] = parent, at
		at = (at - 1) / 2
	}
	o.heap[at], o.index[v] = v, at
}

func (o *order) pop() int32 {
	top, size := o.heap[0], int32(len(o.heap)-1)
	last, at := o.heap[size], int32(0)
	for child := int32(1); child < size; child = 2*at + 1 {
		if child+1 < size && o.activity[o.heap[child+1]] > o.activity[o.heap[child]] {
			child++
		}
		if o.activity[o.heap[child]] <= o.activity[last] {
			break
		}
		o.heap[at], o.index[o.heap[child]] = o.heap[child], at
		at = child
	}
	o.heap[at], o.index[last] = last, at
	o.heap, o.index[top] = o.heap[:size], absent
	return top
}

func (o *order) bump(v int32) {
	o.activity[v] += o.step
	if at := o.index[v]; at != absent {
		o.rise(v, at)
	}
}

func (o *order) decay() {
	if o.step /= activityDecay; o.step > maxActivity {
		for v := range o.activity {
			o.activity[v] /= maxActivity
		}
		o.step /= maxActivity
	}
}

// initOrder queues the open variables, those whose value is surest first.
func (s *Solver) initOrder(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	b := newBeliefs(s)
	for range beliefRounds {
		if err := ctx.Err(); err != nil {
			return err
		}
		b.round()
	}
	s.order.init(len(s.vars))
	for link := range int32(len(s.ends)) {
		none, one, two := b.of(link)
		total := none + one + two + tiny
		for k, chance := range [varsPerLink]float32{(one + two) / total, two / total} {
			v := varsPerLink*link + int32(k)
			if s.value[2*v] != unknown {
				continue
			}
			if chance < 0.5 {
				s.vars[v].likely, s.vars[v].saved = 1, 1
			}
			s.order.activity[v] = beliefWeight * float64(max(chance, 1-chance))
			s.order.insert(v)
		}
	}
	return nil
}

// decide opens a level with a guess. It returns false when every variable is set.
//
// Runs alternate between the likely sign and the saved one. The first needs
// fewer conflicts on average, but has a heavy tail where the estimate is wrong.
func (s *Solver) decide() bool {
	for len(s.trail) < len(s.vars) {
		v := s.order.pop()
		sign := s.vars[v].likely
		if s.restarts%2 == 1 {
			sign = s.vars[v].saved
		}
		if l := lit(v<<1) | lit(sign); s.value[l] == unknown {
			s.levels = append(s.levels, int32(len(s.trail)))
			s.assign(l, reason{})
			return true
		}
	}
	return false
}
