package hunt

import (
	"image"
	"math/rand/v2"
	"slices"
	"strings"
)

// changes each make a mine a little different.
var changes = []func(sketch, *rand.Rand) sketch{
	sketch.sprinkled, sketch.sprinkled, sketch.sprinkled, sketch.withRobotMoved, sketch.mirrored,
	sketch.flooded, sketch.bearded, sketch.withJumps, sketch.withoutWall,
}

// scatter puts symbols in random cells. The robot stays, and the lift.
func (s sketch) scatter(rng *rand.Rand, symbols string) sketch {
	s = s.clone()
	inside := s.inside()
	for _, symbol := range []byte(symbols) {
		p := inside.Min.Add(image.Pt(rng.IntN(max(inside.Dx(), 1)), rng.IntN(max(inside.Dy(), 1))))
		if s.at(p) != 'R' && s.at(p) != 'L' {
			s.put(p, symbol)
		}
	}
	return s
}

// few returns a number of cells, up to about a tenth of the mine.
func (s sketch) few(rng *rand.Rand) int {
	most := 2 + s.bounds().Dx()*s.bounds().Dy()/10
	return 1 + rng.IntN(1+rng.IntN(most))
}

func (s sketch) sprinkled(rng *rand.Rand) sketch {
	return s.scatter(rng, strings.Repeat(string(pick(rng, []byte(`  .#**@\\`))), s.few(rng)))
}

func (s sketch) withRobotMoved(rng *rand.Rand) sketch { return s.replacing("R", ' ').scatter(rng, "R") }

func (s sketch) mirrored(*rand.Rand) sketch {
	s = s.clone()
	for _, row := range s.rows {
		slices.Reverse(row)
	}
	return s
}

// soon returns a number of steps that is mostly short for a walk across the mine.
func (s sketch) soon(rng *rand.Rand) int {
	return 1 + rng.IntN(1+rng.IntN(s.bounds().Dx()+s.bounds().Dy()))
}

func (s sketch) flooded(rng *rand.Rand) sketch {
	s.settings.Water, s.settings.Flooding, s.settings.Waterproof = rng.IntN(len(s.rows)/2+1), min(rng.IntN(4), 1)*(1+s.soon(rng)), s.soon(rng)-1
	return s
}

func (s sketch) withBeardSettings(rng *rand.Rand) sketch {
	s.settings.Growth, s.settings.Razors = 1+s.soon(rng), rng.IntN(3)
	return s
}

func (s sketch) bearded(rng *rand.Rand) sketch {
	return s.scatter(rng, strings.Repeat("W", 1+s.few(rng)/2)+strings.Repeat("!", rng.IntN(3))).withBeardSettings(rng)
}

// withJumps replaces the trampolines by a few that may share their targets.
func (s sketch) withJumps(rng *rand.Rand) sketch {
	const most = 4
	from := 1 + rng.IntN(most)
	to := 1 + rng.IntN(from)
	for i := range from {
		s.leadsTo[i] = targets[rng.IntN(to)]
	}
	return s.replacing(trampolines+targets, ' ').scatter(rng, trampolines[:from]+targets[:to])
}

func (s sketch) withoutWall(*rand.Rand) sketch {
	in := s.inside()
	return s.keeping(func(x int) bool { return x >= in.Min.X && x < in.Max.X }, func(y int) bool { return y >= in.Min.Y && y < in.Max.Y })
}
