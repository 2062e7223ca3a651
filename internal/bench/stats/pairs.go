package stats

import "github.com/lambdalifter/lifter/results"

// UpAndDown counts the pairs in which B scored more than A, and less.
func UpAndDown(pairs []results.Pair) (up, down int) {
	for _, p := range pairs {
		if p.Difference() > 0 {
			up++
		} else if p.Difference() < 0 {
			down++
		}
	}
	return up, down
}
