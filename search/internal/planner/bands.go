package planner

import (
	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/search/internal/tour"
	"github.com/lambdalifter/lifter/sim"
)

// sweep tours the bands from the bottom up, or across a mine that is dry and wide.
func (b *builder) sweep(s style) {
	x, y := b.ground.XY(b.ground.Game.Robot())
	band := strip{length: b.ground.Width(), along: 1, across: b.ground.Stride()}
	lines := b.ground.Height()
	upward := b.ground.Floods() || s.upward
	if !upward && b.ground.Width() > b.ground.Height() {
		band, lines, y = strip{length: b.ground.Height(), along: b.ground.Stride(), across: 1}, b.ground.Width(), x
	}
	if s.band == 0 { // square blocks, in bands of equal height
		area := int64(s.block) * int64(b.ground.Width()*b.ground.Height()) / int64(max(b.ground.Lambdas(), 1))
		bands := max(int64(lines)/max(int64(isqrt(area)), area/int64(band.length)), 1)
		s.band = (lines-1)/int(bands) + 1
	}
	for line := 1; line <= lines && b.clearing(); line += band.lines {
		last, want := min(line+s.band-1, lines), tour.Request{Kicks: s.kicks, Rough: s.rough, Price: sim.AbortPoints, Steps: grid.Far}
		if b.ground.Floods() {
			line, last, want.Steps = b.aboveWater(line, s)
		}
		if line > lines {
			break
		}
		if b.ground.Floods() {
			band.skip, band.length = b.columns(s)
		}
		band.first, band.lines = line, last+1-line
		if !upward && y > lines/2 {
			band.first = lines + 1 - last
		}
		b.cross(band, s.block, want)
	}
}

// strip is a band of whole rows or whole columns.
type strip struct {
	first, lines  int
	skip, length  int     // the part of each line that belongs to it
	along, across sim.Pos // from a cell to the next on its line, and to the next line
}

// appendSites appends the sites that lie at place n of the strip's lines.
func (b *builder) appendSites(sites []sim.Pos, s strip, n int) []sim.Pos {
	p := sim.Pos(s.first)*s.across + sim.Pos(s.skip+n)*s.along
	for range s.lines {
		if b.isSite(p) && (!b.ground.Divable() || b.ground.Ascent(p) <= 0) {
			sites = append(sites, p)
		}
		p += s.across
	}
	b.ground.Meter.Tick(1 + s.lines/4)
	return sites
}

// cross tours a band in blocks of about size sites, from the end nearer the robot to the
// other. One tour of the whole band might run back along a trail that beards have closed.
func (b *builder) cross(band strip, size int, want tour.Request) {
	var sites []sim.Pos
	count := 0
	for n := 1; n <= band.length && b.ground.Meter.Going(); n++ {
		sites = b.appendSites(sites[:0], band, n)
		count += len(sites)
	}
	blocks := max((count+size/2)/size, 1)
	size = count/blocks + 1
	here, y := b.ground.XY(b.ground.Game.Robot())
	if band.along != 1 {
		here = y
	}
	deadline := len(b.trail.steps) + want.Steps
	sites = sites[:0]
	for n := 1; n <= band.length && b.clearing(); n++ {
		if 2*(here-band.skip) > band.length {
			sites = b.appendSites(sites, band, band.length+1-n)
		} else {
			sites = b.appendSites(sites, band, n)
		}
		for ; len(sites) > size && blocks > 1; blocks-- {
			want.Finish, want.Steps = sites[size], (deadline-len(b.trail.steps))/blocks
			b.visit(sites[:size], want)
			sites = sites[size:]
		}
	}
	want.Finish, want.Steps = sim.NoPos, deadline-len(b.trail.steps)
	if len(b.stage.Onward) > 0 && blocks == 1 && band.first == 1 && band.lines >= min(b.ground.Width(), b.ground.Height()) {
		want.Finish = b.besideExit(b.ground.Exit)
	}
	b.visit(sites, want)
}
