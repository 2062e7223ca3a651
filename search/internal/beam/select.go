package beam

import (
	"math"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/search/internal/lossy"
	"github.com/lambdalifter/lifter/sim"
)

// candidate is a move out of a state. Only those chosen become states.
type candidate struct {
	hash      uint64
	signature uint64 // cell, goals and rocks
	place     uint64 // cell and goals
	cost      int32
	robot     sim.Pos
	link      link
	stage     uint32 // the choices made that cannot be taken back
}

// caps limit how many states of a pass may be alike.
type caps struct {
	width    int    // in a layer
	cell     int32  // in a layer, on one cell
	variants uint32 // in a layer, on one cell with the same goals
	revisits uint32 // in the whole pass, with the same signature, so that no state circles for ever

	// A jump or a lambda given up ranks worse than putting it off, however long that
	// takes. The cap on a stage keeps room in a layer for the states that did it.
	stage    int32
	lossMask uint32 // all ones when losses count towards the stage
}

// drawCaps picks the caps of a pass.
func drawCaps(d dice, s *spec) caps {
	const (
		cellHalvings    = 2 // the most times that the cap on a cell is halved
		twoOnCellOneIn  = 4 // passes that are sparse
		noStageCapOneIn = 3
	)
	width := int32(s.width)
	c := caps{width: s.width, stage: width}
	c.cell = max(1, width*(1+d.around(heuristic.CellShare))/percent>>d.upTo(cellHalvings))
	if s.sparse {
		c.cell = 1 + int32(d.rng.IntN(twoOnCellOneIn)/(twoOnCellOneIn-1))
	}
	c.variants = uint32(1 + d.around(heuristic.Variants))
	c.revisits = uint32(1 + d.around(heuristic.Revisits)/2)
	switch {
	case d.oneIn(noStageCapOneIn):
	case s.needsWin || d.half():
		c.stage = width*2/3 + 1
	default:
		c.stage, c.lossMask = width/2+1, math.MaxUint32
	}
	return c
}

// selector collects the candidates for a layer and chooses among them.
type selector struct {
	dice              dice
	caps              caps
	salt              uint64 // breaks ties
	candidates, spare []candidate
	inPass, inLayer   lossy.Table[uint32] // similar states
	onCell            []int32             // by position: states of this layer on it
}

// The room in the tallies, for each state of a layer and at most.
const (
	passKeysPerState  = 64
	layerKeysPerState = 8
	maxPassKeys       = 1 << 20
)

// begin forgets the last pass.
func (s *selector) begin(c caps) {
	s.caps, s.salt, s.candidates = c, s.dice.rng.Uint64()|1, s.candidates[:0]
	s.inPass.Reset(min(passKeysPerState*c.width, maxPassKeys))
}

// allow counts a key, unless the pass has counted it limit times already.
func (s *selector) allow(key uint64, limit uint32) bool {
	seen := s.inPass.At(key)
	*seen++
	return *seen <= limit
}

// Stages are hashed to this many bits, by a multiplication.
const (
	stageBits       = 6
	stageMultiplier = 0x9E3779B1
)

// choose takes the cheapest candidates that the caps allow, and drops the others.
// The result is in order of cost, and valid until the next call.
func (s *selector) choose() []candidate {
	s.sortCandidates()
	s.inLayer.Reset(layerKeysPerState * s.caps.width)
	chosen := s.spare[:0]
	var stages [1 << stageBits]int32
	for i := range s.candidates {
		c := &s.candidates[i]
		stage := &stages[c.stage*stageMultiplier>>(32-stageBits)]
		if s.onCell[c.robot] >= s.caps.cell || *stage >= s.caps.stage {
			continue
		}
		if s.inLayer.Get(c.hash) > 0 || s.inLayer.Get(c.place) >= s.caps.variants || !s.allow(c.signature, s.caps.revisits) {
			continue
		}
		*s.inLayer.At(c.hash)++
		*s.inLayer.At(c.place)++
		*stage++
		s.onCell[c.robot]++
		if chosen = append(chosen, *c); len(chosen) == s.caps.width {
			break
		}
	}
	for i := range chosen {
		s.onCell[chosen[i].robot] = 0
	}
	s.candidates, s.spare = s.candidates[:0], chosen
	return chosen
}

// sortCandidates is a stable radix sort by cost, over as many bytes as the costs differ in.
func (s *selector) sortCandidates() {
	least, most := int32(math.MaxInt32), int32(math.MinInt32)
	for i := range s.candidates {
		least, most = min(least, s.candidates[i].cost), max(most, s.candidates[i].cost)
	}
	if cap(s.spare) < len(s.candidates) {
		s.spare = make([]candidate, cap(s.candidates))
	}
	from, to := s.candidates, s.spare[:len(s.candidates)]
	for shift := 0; shift < 32 && (most-least)>>shift > 0; shift += 8 {
		var starts [256]int32
		for i := range from {
			starts[uint8((from[i].cost-least)>>shift)]++
		}
		sum := int32(0)
		for digit, n := range starts[:min(256, (most-least)>>shift+1)] {
			starts[digit], sum = sum, sum+n
		}
		for i := range from {
			digit := uint8((from[i].cost - least) >> shift)
			to[starts[digit]] = from[i]
			starts[digit]++
		}
		from, to = to, from
	}
	s.candidates, s.spare = from, to
}
