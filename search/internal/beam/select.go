package beam

import "math"

// choose keeps the cheapest candidates that the caps allow, in b.candidates.
func (b *searcher) choose() {
	b.sortCandidates()
	salt := b.w.Rand.Uint64()
	chosen := b.sorted[:0]
	var stages [64]int32
	for i := range b.candidates {
		c := &b.candidates[i]
		if b.standing[c.robot] >= b.cellCap {
			continue
		}
		twin, alike := b.crowd.find(c.hash+salt), b.crowd.find(c.goals+b.keys[c.robot]+salt)
		if twin.count() > 0 || alike.count() >= b.variants {
			continue
		}
		seen := b.seen.find(c.signature)
		if seen.count() >= b.revisits {
			continue
		}
		if b.stageCap > 0 {
			stage := &stages[c.stage*0x9E3779B1>>26]
			if *stage >= b.stageCap {
				continue
			}
			*stage++
		}
		twin.add()
		alike.add()
		seen.add()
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
