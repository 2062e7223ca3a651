package cdcl

import "github.com/lambdalifter/lifter/search/bridges/internal/graph"

// tally makes two counting arguments that clause learning needs exponential
// time to find. Take a region of islands joined by undecided links. Each new
// bridge has both ends in it, so the ends that it lacks must be even in number.
// If it can be coloured like a chessboard, both colours must lack equally many.
//
// It runs at level 0, and reports whether a solution is still possible.
func (s *Solver) tally() bool {
	if s.tallied == len(s.trail) {
		return true
	}
	s.tallied = len(s.trail)
	colour := make([]int8, len(s.islands)) // 1 or -1 once visited
	var region []int32
	for first := range s.islands {
		if colour[first] != 0 {
			continue
		}
		colour[first], region = 1, append(region[:0], int32(first))
		surplus, chequered := 0, true
		for at := 0; at < len(region); at++ {
			i := region[at]
			is := &s.islands[i]
			surplus += int(colour[i]) * (int(is.need) - is.set[0].count())
			for dir := range graph.Directions {
				if is.open()&(bothSlots<<dir) == 0 {
					continue
				}
				j := s.reach.next[i][dir]
				if colour[j] == 0 {
					colour[j], region = -colour[i], append(region, j)
				}
				chequered = chequered && colour[j] != colour[i]
			}
		}
		if surplus%2 != 0 || chequered && surplus != 0 {
			return false
		}
	}
	return true
}
