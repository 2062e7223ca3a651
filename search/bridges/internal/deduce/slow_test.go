package deduce

import (
	"math/rand/v2"
	"slices"

	"github.com/lambdalifter/lifter/search/bridges/internal/graph"
)

// allSolutions is the slow, obvious solver. It tries every count on every link,
// and gives up only on a crossing or on an island whose number is missed.
func allSolutions(g *graph.Graph) (solutions [][]int8) {
	counts := make([]int8, len(g.Links))
	var try func(link int32)
	try = func(link int32) {
		for i, is := range g.Islands {
			if n := has(g, counts, i); n > is.Need || n < is.Need && slices.Max(is.Links[:]) < link {
				return
			}
		}
		if int(link) == len(counts) {
			if connected(g, counts) {
				solutions = append(solutions, slices.Clone(counts))
			}
			return
		}
		for count := range int8(graph.Most + 1) {
			if counts[link] = count; !crossed(g, counts, link) {
				try(link + 1)
			}
		}
		counts[link] = 0
	}
	try(0)
	return solutions
}

func has(g *graph.Graph, counts []int8, island int) (n int) {
	for _, link := range g.Islands[island].Links {
		if link != graph.None {
			n += int(counts[link])
		}
	}
	return n
}

func crossed(g *graph.Graph, counts []int8, link int32) bool {
	return counts[link] > 0 && slices.ContainsFunc(g.Links[link].Crosses, func(other int32) bool { return counts[other] > 0 })
}

func connected(g *graph.Graph, counts []int8) bool {
	reached := map[int32]bool{0: true}
	for range g.Islands {
		for link, l := range g.Links {
			if counts[link] > 0 && (reached[l.A] || reached[l.B]) {
				reached[l.A], reached[l.B] = true, true
			}
		}
	}
	return len(reached) == len(g.Islands)
}

// including keeps the solutions that have the drawn bridges.
func including(solutions [][]int8, drawn []int8) [][]int8 {
	for link, count := range drawn {
		solutions = having(solutions, int32(link), count)
	}
	return solutions
}

// having keeps the solutions with count bridges or more on a link.
func having(solutions [][]int8, link int32, count int8) [][]int8 {
	return slices.DeleteFunc(slices.Clone(solutions), func(s []int8) bool { return s[link] < count })
}

// A sample is a small puzzle with all its solutions.
type sample struct {
	g         *graph.Graph
	solutions [][]int8
	random    *rand.Rand
}

// newSample numbers random islands after random bridges. Those may cross or fall
// apart, so that many puzzles have solutions and many narrowly have none.
func newSample(seed uint64) sample {
	random := rand.New(rand.NewPCG(seed, 2))
	cols := 3 + random.IntN(3)
	cells := make([]uint8, cols*(2+random.IntN(3)))
	for range 4 + random.IntN(20) {
		cells[random.IntN(len(cells))] = 1
	}
	g := graph.New(cols, cells)
	counts := make([]int8, len(g.Links))
	for link := range counts {
		counts[link] = []int8{0, 1, 1, 1, 1, 2}[random.IntN(6)]
	}
	for i, is := range g.Islands {
		cells[is.Row*cols+is.Col] = uint8(max(1, has(g, counts, i)))
	}
	g = graph.New(cols, cells)
	return sample{g, allSolutions(g), random}
}
