package graph

import "slices"

// A Range is the least and the greatest number of bridges that a link may carry.
type Range struct{ Min, Max int8 }

// Ranges allows each link its drawn count or more. A nil drawn means none.
func (g *Graph) Ranges(drawn []int8) []Range {
	ranges := slices.Repeat([]Range{{0, Most}}, len(g.Links))
	for link, count := range drawn {
		ranges[link].Min = count
	}
	return ranges
}

// Lacking returns how many bridges each island still needs.
func (g *Graph) Lacking(drawn []int8) []int8 {
	lacking := make([]int8, len(g.Islands))
	for i := range lacking {
		lacking[i] = int8(g.Islands[i].Need)
	}
	for link, count := range drawn {
		lacking[g.Links[link].A] -= count
		lacking[g.Links[link].B] -= count
	}
	return lacking
}

// Room is Ranges less what a player sees at a glance to be impossible: a bridge
// across a drawn one, or more bridges than an island at either end lacks.
func (g *Graph) Room(drawn []int8) []Range {
	ranges, lacking := g.Ranges(drawn), g.Lacking(drawn)
	for link, count := range drawn {
		l := &g.Links[link]
		ranges[link].Max = min(ranges[link].Max, count+max(0, min(lacking[l.A], lacking[l.B])))
		if count > 0 {
			for _, crossed := range l.Crosses {
				ranges[crossed].Max = drawn[crossed]
			}
		}
	}
	return ranges
}
