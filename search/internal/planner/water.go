package planner

import (
	"sort"

	"github.com/lambdalifter/lifter/search/internal/grid"
)

// aboveWater chooses the rows of the next band, from lowest up, so that its tour
// can end before they drown. It also returns how many steps the tour may take.
func (b *builder) aboveWater(lowest int, s style) (first, last, steps int) {
	flooding, top := b.ground.Settings().Flooding, b.ground.Height()
	level := min(b.ground.Game.WaterLevel(), top)
	pace := b.trail.mine.pace()
	if !b.trail.mine.chased() {
		// The robot can stay ahead, so it only has to start with thin bands.
		first = max(lowest, level+1-s.dive)
		band := min(int64(first+s.dive-level)*int64(flooding)/int64(pace+pace/2+1), int64(s.band))
		return first, min(first+max(int(band), s.band/3), top), grid.Far
	}
	band := min(s.band/2, max((top-level)/2, 4))
	first = max(level+band*min(pace, flooding)/flooding*s.lead/8-s.dive, lowest)
	first += max(b.ground.Row(b.ground.Game.Robot())-first-band, 0) / (flooding + 1) // the water rises while the robot walks down
	first = min(first, top)
	steps = int(min(int64(first+s.dive+1-level)*int64(flooding), grid.Far))
	if last = first + band - 1; last+2 >= top {
		return first, top, grid.Far
	}
	return first, last, steps
}

// pace returns the steps that it takes to clear a row. A tour of n random
// points in an area a is about as long as the root of n times a.
func (m *mine) pace() int {
	return isqrt(int64(m.Lambdas()) * int64(m.Width()) / int64(m.Height()))
}

// chased reports whether the water rises so fast that time is short.
func (m *mine) chased() bool { return m.Floods() && 2*m.pace() >= m.Settings().Flooding }

// columns returns the columns around the robot's start that there is time for before the water comes.
func (b *builder) columns(s style) (skip, length int) {
	const least = 8
	width := int64(b.ground.Width())
	length = int(min(width*int64(b.ground.Settings().Flooding)*int64(s.width)/int64(8*b.trail.mine.pace()+1)+least, width))
	if length > b.ground.Width()*3/4 {
		return 0, b.ground.Width()
	}
	// Stay in the same columns from band to band, so that each tour starts at an end.
	x, _ := b.ground.XY(b.trail.mine.start)
	return max(min(x-length/2, b.ground.Width()-length), 0), length
}

func isqrt(n int64) int {
	return sort.Search(1<<20, func(root int) bool { return int64(root)*int64(root) >= n })
}
