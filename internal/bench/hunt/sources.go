package hunt

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/maps"
	"github.com/lambdalifter/lifter/sim"
)

// The sources' shares of the mines, before any has hurt.
const (
	familiesShare = 4.0 // all together
	crowdedShare  = 4.0
	checkingShare = 12.0 // of crowded mines, for a bot whose simulator can be checked
	givenShare    = 4.0
	hurtShare     = 0.5
	// mostLean is how many times its share a source gains if all of its mines hurt.
	mostLean = 2.0
)

const (
	// smallSides is how many lengths of side count as small. Small mines are quick
	// to play and to shrink, so half of the families' are small.
	smallSides = 5
	// looseSide leaves rocks room to fall.
	looseSide = 7
	// mostHurt is how many mines that hurt are kept for changing.
	mostHurt = 32
	mostSeed = 1_000_000
	// drawTries allows for sizes that a family cannot draw, and changes that spoil a mine.
	drawTries = 20
)

// drawn is a mine to play, with a good route if its making gave one.
type drawn struct {
	m     *mapset.Map
	route sim.Route
}

// source makes mines of one sort.
type source struct {
	attempt      func(*rand.Rand) (drawn, bool)
	share        float64
	plays, hurts int
}

func (s *source) draw(rng *rand.Rand) (d drawn, ok bool) {
	for try := 0; try < drawTries && !ok; try++ {
		d, ok = s.attempt(rng)
	}
	return d, ok
}

func (s *source) weight() float64 {
	return s.share * (1 + mostLean*float64(s.hurts)/float64(s.plays+1))
}

// sources chooses where the next mine comes from.
type sources struct {
	minSide, maxSide int
	given, hurt      []*mapset.Map
	all              []*source
	crowd            *source
}

func newSources(o Options) *sources {
	s := &sources{minSide: o.MinSide, maxSide: o.MaxSide, given: o.Maps}
	for _, family := range maps.Families() {
		s.all = append(s.all, &source{share: familiesShare / float64(len(maps.Families())), attempt: func(rng *rand.Rand) (drawn, bool) {
			return s.fromFamily(rng, family)
		}})
	}
	s.crowd = &source{share: crowdedShare, attempt: s.crowded}
	s.all = append(s.all, s.crowd)
	if len(s.given) > 0 {
		s.all = append(s.all, &source{share: givenShare, attempt: func(rng *rand.Rand) (drawn, bool) { return s.changed(rng, pick(rng, s.given)) }})
	}
	return s
}

func pick[T any](rng *rand.Rand, from []T) T { return from[rng.IntN(len(from))] }

// choose returns the source of the mine with this index. At first every other one
// is a given map, as it is.
func (s *sources) choose(rng *rand.Rand, index int) *source {
	if index%2 == 0 && index/2 < len(s.given) {
		return &source{attempt: func(*rand.Rand) (drawn, bool) { return drawn{m: s.given[index/2]}, true }}
	}
	open := s.all
	if len(s.hurt) > 0 {
		m := pick(rng, s.hurt)
		open = append(slices.Clip(open), &source{share: hurtShare, attempt: func(rng *rand.Rand) (drawn, bool) { return s.changed(rng, m) }})
	}
	// The earliest of exponential clocks is a draw by weight.
	chosen, earliest := open[0], math.Inf(1)
	for _, candidate := range open {
		if at := rng.ExpFloat64() / candidate.weight(); at < earliest {
			chosen, earliest = candidate, at
		}
	}
	return chosen
}

func (s *sources) learn(from *source, m *mapset.Map, hurt bool) {
	if from.plays++; hurt {
		from.hurts++
		s.hurt = append(s.hurt[max(len(s.hurt)-mostHurt+1, 0):], m)
	}
}

// sides draws a width and a height up to most, evenly in their logarithms. Most
// mines are about square.
func (s *sources) sides(rng *rand.Rand, most int) (width, height int) {
	side := func(at float64) int {
		return min(int(float64(s.minSide)*math.Pow(float64(most+1)/float64(s.minSide), min(max(at, 0), 1))), most)
	}
	const skew = 0.25
	at := rng.Float64()
	return side(at + skew*rng.NormFloat64()), side(at + skew*rng.NormFloat64())
}

func (s *sources) smallSide() int { return min(s.minSide+smallSides, s.maxSide) }

func (s *sources) fromFamily(rng *rand.Rand, family maps.Family) (drawn, bool) {
	width, height := s.sides(rng, pick(rng, []int{s.smallSide(), s.maxSide, s.maxSide}))
	d, ok := fromRecipe(maps.Recipe{Family: family, Width: width, Height: height, Seed: rng.Uint64N(mostSeed)})
	if ok && rng.IntN(3) == 0 {
		return s.changed(rng, d.m)
	}
	return d, ok
}

func fromRecipe(recipe maps.Recipe) (drawn, bool) {
	mine, err := recipe.Draw()
	if err != nil {
		return drawn{}, false
	}
	m, err := mapset.Read(mine.Name, mine.Name, strings.NewReader(mine.Text), nil)
	return drawn{m, mine.Route}, err == nil
}

// crowded draws a mine in which a few rules act at every step. Each rule is either
// absent or thick, since rules that are all present get in each other's way.
func (s *sources) crowded(rng *rand.Rand) (drawn, bool) {
	some := func(least, most int) int { return rng.IntN(2) * (least + rng.IntN(most-least+1)) }
	makeUp := maps.MakeUp{
		Empty: 100 + rng.IntN(250), Lambda: 60 + rng.IntN(140), Wall: some(30, 100), Rock: some(50, 160), HigherOrderRock: some(40, 120),
		Settings: sim.DefaultSettings(),
	}
	// With little earth, rocks fall and slide from the first step, and meet the beards that grow.
	loose := rng.IntN(2) == 0
	if loose {
		makeUp.Empty, makeUp.Lambda, makeUp.Wall, makeUp.Rock, makeUp.HigherOrderRock = 400+rng.IntN(100), 120, 0, 50+rng.IntN(70), 120+rng.IntN(30)
	}
	if loose && rng.IntN(2) == 0 || rng.IntN(3) == 0 {
		makeUp.Beard, makeUp.Razor = 20+rng.IntN(50), some(10, 40)
	}
	most := s.smallSide()
	if rng.IntN(smallSides) == 0 {
		most = s.maxSide
	}
	width, height := s.sides(rng, most)
	if loose {
		width, height = min(max(width, looseSide), s.maxSide), min(max(height, looseSide), s.maxSide)
	}
	d, ok := fromRecipe(maps.Recipe{Family: maps.Scatter, Width: width, Height: height, Seed: rng.Uint64N(mostSeed), MakeUp: &makeUp})
	if !ok {
		return d, false
	}
	mine := sketchOf(d.m.Mine)
	if makeUp.Beard > 0 {
		mine = mine.withBeardSettings(rng)
	}
	for _, change := range []func(sketch, *rand.Rand) sketch{sketch.flooded, sketch.withJumps} {
		if rng.IntN(3) == 0 {
			mine = change(mine, rng)
		}
	}
	d.m, ok = mine.build(strings.Replace(d.m.Name, string(maps.Scatter), "crowded", 1))
	return d, ok
}

// changed returns a map with a few changes, cropped to the largest size.
func (s *sources) changed(rng *rand.Rand, m *mapset.Map) (drawn, bool) {
	mine := sketchOf(m.Mine)
	if size := mine.bounds().Size(); max(size.X, size.Y) > s.maxSide || rng.IntN(4) == 0 {
		const wall = 2
		width, height := s.sides(rng, s.maxSide)
		corner := mine.inside().Min.Add(image.Pt(rng.IntN(max(size.X-width, 0)+1), rng.IntN(max(size.Y-height, 0)+1)))
		mine = mine.cropped(image.Rectangle{corner, corner.Add(image.Pt(width-wall, height-wall))})
		if !mine.has("R") {
			mine = mine.withRobotMoved(rng)
		}
	}
	for range 1 + rng.IntN(3) {
		mine = pick(rng, changes)(mine, rng)
	}
	const suffix = "-changed"
	changed, ok := mine.build(strings.TrimSuffix(m.Name, suffix) + suffix)
	return drawn{m: changed}, ok && changed.Hash != m.Hash
}
