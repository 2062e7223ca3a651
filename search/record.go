package search

import "slices"

// turn is what came of one turn of a strategy.
type turn struct {
	end   int64 // the job's nodes
	nodes int64
	gain  int // in points
}

// record lists the turns of one strategy, in order.
type record []turn

// since sums the turns that ended after the job had done so many nodes.
func (r record) since(nodes int64) (sum turn) {
	for _, t := range slices.Backward(r) {
		if t.end <= nodes {
			break
		}
		sum.nodes += t.nodes
		sum.gain += t.gain
	}
	return sum
}

func (r record) nodesSince(nodes int64) int64 { return r.since(nodes).nodes }

// rateSince returns the points that those turns gained for each of their nodes.
func (r record) rateSince(nodes int64) float64 {
	sum := r.since(nodes)
	return float64(sum.gain) / float64(sum.nodes+1)
}
