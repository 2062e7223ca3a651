package beam

import (
	"math"

	"github.com/lambdalifter/lifter/heuristic"
)

// caps limit how many states of a pass may be alike.
type caps struct {
	width    int
	cellCap  int32  // in a layer, on one cell
	variants uint32 // in a layer, on one cell with the same goals
	revisits uint32 // in the whole pass, with the same signature; so nobody loiters for ever

	// A jump or a sacrifice looks worse than putting it off, however long that
	// takes. The stage cap keeps room in a layer for those who took the plunge.
	stageCap int32
	lossMask uint32 // all ones when losses count towards the stage

	digKey uint64 // dugKey when digging next to a rock changes the signature, or else 0
	salt   uint64
}

// drawCaps picks the caps for a pass of b.width.
func (b *searcher) drawCaps() {
	width := int32(b.width)
	b.cellCap = max(1, width*(1+b.around(heuristic.CellShare))/100>>b.rng.IntN(3))
	if b.scatter {
		b.cellCap = 1 + b.rng.Int32N(4)/3
	}
	b.variants = uint32(1 + b.around(heuristic.Variants))
	b.revisits = uint32(1 + b.around(heuristic.Revisits)/2)
	switch b.stageCap, b.lossMask = width, 0; {
	case b.oneIn(3):
	case b.needsWin || b.oneIn(2):
		b.stageCap = width*2/3 + 1
	default:
		b.stageCap, b.lossMask = width/2+1, math.MaxUint32
	}
	b.digKey, b.salt = dugKey*b.rng.Uint64N(2), b.rng.Uint64()
	b.seen.resize(min(64*b.width, 1<<20))
	b.crowd.resize(8 * b.width)
}

// choose keeps the cheapest candidates that the caps allow, in b.candidates.
func (b *searcher) choose() {
	b.sortCandidates()
	salt := b.rng.Uint64()
	chosen := b.sorted[:0]
	var stages [64]int32
	for i := range b.candidates {
		c := &b.candidates[i]
		stage := &stages[c.stage*0x9E3779B1>>26]
		if b.standing[c.robot] >= b.cellCap || *stage >= b.stageCap {
			continue
		}
		twin, alike := b.crowd.find(c.hash+salt), b.crowd.find(c.place+salt)
		if twin.count() > 0 || alike.count() >= b.variants {
			continue
		}
		seen := b.seen.find(c.signature)
		if seen.count() >= b.revisits {
			continue
		}
		twin.add()
		alike.add()
		seen.add()
		*stage++
		b.standing[c.robot]++
		if chosen = append(chosen, *c); len(chosen) == b.width {
			break
		}
	}
	for i := range chosen {
		b.standing[chosen[i].robot] = 0
	}
	b.candidates, b.sorted = chosen, b.candidates
}

// sortCandidates is a stable radix sort by cost, over as many bytes as the costs differ in.
func (b *searcher) sortCandidates() {
	least, most := int32(math.MaxInt32), int32(math.MinInt32)
	for i := range b.candidates {
		least, most = min(least, b.candidates[i].cost), max(most, b.candidates[i].cost)
	}
	if cap(b.sorted) < len(b.candidates) {
		b.sorted = make([]candidate, cap(b.candidates))
	}
	from, to := b.candidates, b.sorted[:len(b.candidates)]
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
	b.candidates, b.sorted = from, to
}
