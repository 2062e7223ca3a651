package planner

import (
	"cmp"
	"slices"

	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/search/internal/region"
	"github.com/lambdalifter/lifter/sim"
)

// entrance is a door from which a room has been solved.
type entrance struct {
	room     *region.Room
	crossing region.Crossing
	route    sim.Route // nil at a door that is only a way out
}

// roamer is what a builder remembers while it roams.
type roamer struct {
	tried     grid.CellSet         // goals
	obstacles grid.CellSet         // where legs have been held up
	entrances map[sim.Pos]entrance // of the solved rooms that are still to be cleared
	sites     []sim.Pos            // lambdas to aim at from afar
	way       []sim.Pos
	barred    []sim.Pos // the doors that the last search for a goal went round
}

// roam goes to the nearest lambda or solved room again and again. No goal is tried twice, so when the robot
// is shut in and goes back, it leaves by another way. It goes back ever further, to the first step if need be.
func (b *builder) roam(avoid ...sim.Pos) {
	const patience = 4       // legs that fail in a row
	const fewLeft = 10       // going back cannot pay for one lambda in so many
	const mostAims = 1 << 15 // among more lambdas, one is seldom far
	t, r := b.trail, &b.roamer
	r.tried, r.obstacles = grid.NewCellSet(t.mine.Map), grid.NewCellSet(t.mine.Map)
	for _, p := range avoid {
		r.tried.Add(p)
		r.obstacles.Add(p)
	}
	b.findEntrances()
	b.allowFailures()
	r.sites = r.sites[:0]
	all := t.game.Collected() + b.left(func(p sim.Pos) {
		if len(r.entrances) == 0 && len(r.sites) < mostAims {
			r.sites = append(r.sites, p)
		}
	})
	if len(r.sites) == mostAims {
		r.sites = r.sites[:0]
	}
	for failures, retreat := 0, 1; b.clearing() && t.game.Collected() < t.mine.Lambdas(); {
		t.trim()
		b.mindJumps()
		goal := b.nextGoal(&sureWays)
		if goal == sim.NoPos {
			goal = b.nextGoal(&pushedRocks)
		}
		if goal != sim.NoPos && b.reach(goal) {
			failures, retreat = 0, 1
			b.keepRarely()
			continue
		}
		if failures++; goal != sim.NoPos && failures < patience {
			continue
		}
		if held := t.game.Collected(); len(t.steps) <= b.staged || goal == sim.NoPos && fewLeft*(all-held) <= held {
			break
		}
		if failures, retreat = 0, 2*retreat; retreat > len(t.steps)/256 && t.gain() > b.best.gain {
			b.keep()
		}
		t.backTo(max(len(t.steps)-retreat, b.staged))
	}
	b.backToBest()
}

// left counts the lambdas that may yet be had.
func (b *builder) left(each func(sim.Pos)) (lambdas int) {
	for i, c := range b.ground.Cells {
		if p := sim.Pos(i); c == sim.Lambda && b.wanted(p) && !b.follower.fetcher.drowned(p) {
			lambdas++
			each(p)
		}
	}
	b.trail.meter.Tick(len(b.ground.Cells)/32 + lambdas)
	return lambdas
}

// findEntrances lists the doors of the rooms that have been solved as they now are.
func (b *builder) findEntrances() {
	r, rooms := &b.roamer, b.trail.mine.rooms
	r.entrances = map[sim.Pos]entrance{}
	for i := range rooms {
		room, solved := &rooms[i], false
		for door, d := range room.Doors {
			e := entrance{room: room}
			for _, e.crossing = range room.Crossings(door) {
				if e.route = b.solver.known(e.crossing.CutOut(b.ground)).route; e.route != nil {
					break
				}
			}
			r.entrances[d.Cell], solved = e, solved || e.route != nil
		}
		if !solved {
			r.forget(room)
		}
	}
}

func (r *roamer) forget(room *region.Room) {
	for _, d := range room.Doors {
		delete(r.entrances, d.Cell)
	}
}

// nextGoal returns the nearest entrance or untried site, or NoPos. If there is none close by,
// it searches towards the one that is nearest in a straight line, and takes the first that it meets.
func (b *builder) nextGoal(tolls *grid.Tolls) sim.Pos {
	const closeCells, longestDetour = 2000, 100
	gr, r := b.ground, &b.roamer
	goal, more := b.searchGoal(tolls, sim.NoPos, closeCells)
	if !more {
		return goal
	}
	aim, least := sim.NoPos, grid.Far
	r.sites = slices.DeleteFunc(r.sites, func(p sim.Pos) bool { return r.tried.Has(p) || gr.Cells[p] != sim.Lambda })
	for _, p := range r.sites {
		if apart := gr.Apart(p, gr.Game.Robot()); apart < least {
			aim, least = p, apart
		}
	}
	gr.Meter.Tick(len(r.sites) / 4)
	if goal, _ = b.searchGoal(tolls, aim, grid.Far); goal != aim && gr.Field.Level() > longestDetour {
		r.sites = slices.DeleteFunc(r.sites, func(p sim.Pos) bool { return p == aim })
	}
	return goal
}

// searchGoal looks at so many cells for a goal, and reports whether there are more. It does not look into the solved rooms.
func (b *builder) searchGoal(tolls *grid.Tolls, aim sim.Pos, cells int) (goal sim.Pos, more bool) {
	gr, r := b.ground, &b.roamer
	r.barred = r.barred[:0]
	gr.Search(gr.Game.Robot(), aim, tolls)
	for ; cells > 0 && (cells%256 != 0 || gr.Meter.Going()); cells-- {
		p := gr.Field.Pop()
		e, isDoor := r.entrances[p]
		switch {
		case p == sim.NoPos || isDoor && e.route != nil:
			return p, false
		case gr.Field.Distance(p) == 0 && p != gr.Game.Robot(): // barred already
		case isDoor || r.obstacles.Has(p) && p != gr.Game.Robot():
			r.barred = append(r.barred, p)
			gr.Field.Bar(p)
		case b.isSite(p) && !r.tried.Has(p):
			return p, false
		default:
			gr.SpreadFrom(p)
		}
	}
	return sim.NoPos, cells == 0
}

// reach takes what is at goal, or clears the room that it is the entrance of, and reports whether the robot got there.
func (b *builder) reach(goal sim.Pos) bool {
	t, r, f := b.trail, &b.roamer, b.follower.fetcher
	start, e := len(t.steps), b.effort
	e.detour = b.ground.Field.Distance(goal) + legDetour
	f.barred, f.seeker.obstacle = r.barred, sim.NoPos
	defer func() { f.barred = nil }()

	obstacle := b.comeNear(goal)
	in, isEntrance := r.entrances[goal]
	found := failed
	switch c := t.game.At(goal); {
	case obstacle != sim.NoPos:
	case isEntrance:
		found = f.goTo(goal, e)
	case c == sim.Lambda || c == sim.Razor:
		found = f.run(leg{goal: goal}, e)
	default:
		found = f.run(leg{goal: goal + t.mine.Offsets[grid.Up]}, e)
	}
	if found != reached {
		t.rewind(start)
		if obstacle = cmp.Or(obstacle, f.seeker.obstacle); obstacle != sim.NoPos && t.mine.Apart(obstacle, goal) > 1 && !r.obstacles.Has(obstacle) {
			r.obstacles.Add(obstacle)
			return false
		}
	}
	if r.tried.Add(goal); isEntrance {
		r.forget(in.room)
	}
	if isEntrance && found == reached {
		t.cross(in.crossing, in.route)
	}
	return found == reached
}

// comeNear walks all but the end of the way to goal that nextGoal has found, which is much
// cheaper than seeking one. It returns the cell at which that failed, or NoPos.
func (b *builder) comeNear(goal sim.Pos) (obstacle sim.Pos) {
	const sought = 5 // steps
	gr, r := b.ground, &b.roamer
	r.way = r.way[:0]
	for at := goal; at != gr.Game.Robot(); {
		back := gr.Field.Downhill(at)
		if back == grid.Directions || gr.Ascent(at) > 0 { // it jumps or dives
			return sim.NoPos
		}
		at, r.way = at+gr.Offsets[back], append(r.way, at)
	}
	slices.Reverse(r.way)
	way := r.way[:max(len(r.way)-sought, 0)]
	if passed := b.walkAlong(way); passed < len(way) {
		return way[passed]
	}
	return sim.NoPos
}
