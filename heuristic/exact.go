package heuristic

import (
	"math"
	"math/bits"

	"github.com/lambdalifter/lifter/sim"
)

// exactTours knows the shortest walk from any of a Bound's first n stops,
// through any set of them, to the lift, by the Held–Karp dynamic programme.
type exactTours struct {
	n       int
	lengths []uint16 // by set × n + the member to start at
}

func newExactTours(b *Bound, n int) exactTours {
	e := exactTours{n, make([]uint16, n<<n)}
	between := make([]int32, n*n)
	for i, from := range b.stops[:n] {
		e.lengths[n<<i+i] = uint16(b.d.from(from.pos, b.lift))
		for j, to := range b.stops[:n] {
			between[i*n+j] = b.d.from(from.pos, to.field)
		}
	}
	for set := uint32(1); set < 1<<n; set++ {
		if set&(set-1) == 0 {
			continue
		}
		for members := set; members != 0; members &= members - 1 {
			i := bits.TrailingZeros32(members)
			rest := set &^ (1 << i)
			onward, from := e.lengths[int(rest)*n:], between[i*n:]
			least := int32(math.MaxUint16)
			for ; rest != 0; rest &= rest - 1 {
				j := bits.TrailingZeros32(rest)
				least = min(least, from[j]+int32(onward[j]))
			}
			e.lengths[int(set)*n+i] = uint16(least)
		}
	}
	return e
}

// shortest returns the length of the shortest walk from the robot through the
// given stops to the lift, or 0 when there are none.
func (e *exactTours) shortest(b *Bound, robot sim.Pos, stops []int32) int32 {
	if len(stops) == 0 {
		return 0
	}
	set := 0
	for _, i := range stops {
		set |= 1 << i
	}
	least := int32(math.MaxInt32)
	for _, i := range stops {
		least = min(least, b.d.from(robot, b.stops[i].field)+int32(e.lengths[set*e.n+int(i)]))
	}
	return least
}
