package sim

import "github.com/lambdalifter/lifter/internal/splitmix"

// Step plays one command: the robot acts, the mine updates, and the robot may
// die. A command that cannot be obeyed is a wait. Once the game has ended, Step
// changes nothing.
func (g *Game) Step(move Move) {
	g.frames = append(g.frames, frame{g.state, int32(len(g.sprouts))})
	g.actors = g.actors[:0]
	if loose := g.Loose(); len(loose) > 0 { // spares most steps a call
		g.actors = append(g.actors, loose...)
	}
	g.logFrom, g.looseFrom = int32(len(g.log)), int32(len(g.loose))
	if g.outcome != Playing {
		return
	}
	if move == Stop {
		g.outcome = Abort
		return
	}

	g.steps++
	g.act(move)
	if g.outcome == Win {
		return
	}
	if g.growIn > 0 {
		g.tickBeards()
	}
	if len(g.actors) > 0 {
		g.update()
	}
	if g.collected == g.m.lambdas && g.cells[g.m.lift] == ClosedLift {
		g.set(g.m.lift, OpenLift)
	}
	if g.level|g.floodIn != 0 {
		g.breathe()
	}
	if g.steps == g.m.limit && g.outcome == Playing {
		g.outcome = Abort
	}
}

// Useful reports whether move does something that waiting would not: it moves
// the robot, or shaves a beard. It says nothing of the danger.
func (g *Game) Useful(move Move) bool {
	if move == Shave {
		return g.razors > 0 && g.touches(g.robot, Beard)
	}
	d := move.Offset(g.stride)
	c := g.cells[g.robot+d]
	return c.IsOpen() || c == OpenLift || c.IsTrampoline() || c.IsRock() && g.pushable(d)
}

// Offset returns the change of position that move asks for, in a mine of this stride.
func (move Move) Offset(stride Pos) Pos {
	switch move {
	case Left:
		return -1
	case Right:
		return 1
	case Up:
		return stride
	case Down:
		return -stride
	}
	return 0
}

// pushable reports whether the rock at offset d from the robot gives way.
func (g *Game) pushable(d Pos) bool {
	return (d == 1 || d == -1) && g.cells[g.robot+2*d] == Empty
}

// act carries out the robot's part of a step.
func (g *Game) act(move Move) {
	if move == Shave {
		g.shave()
		return
	}
	d := move.Offset(g.stride)
	to := g.robot + d
	switch c := g.cells[to]; {
	case c <= Earth:
	case c == Lambda:
		g.collected++
	case c == Razor:
		g.razors++
	case c.IsRock() && g.pushable(d):
		g.set(to+d, c)
		g.actors = append(g.actors, to+d)
	case c.IsTrampoline():
		target := g.m.leadsTo[c-firstTrampoline] - firstTarget
		for _, p := range g.m.sources[target] {
			g.vacate(p)
		}
		to = g.m.targets[target]
	case c == OpenLift:
		g.set(g.robot, Empty)
		g.robot, g.outcome = to, Win
		return
	default:
		return
	}
	g.set(to, Robot)
	g.vacate(g.robot)
	g.robot = to
}

func (g *Game) shave() {
	if g.razors == 0 {
		return
	}
	g.razors--
	for _, d := range g.m.around() {
		if g.cells[g.robot+d] == Beard {
			g.vacate(g.robot + d)
		}
	}
}

// breathe checks for drowning, and only then lets the water rise.
func (g *Game) breathe() {
	if int64(g.robot) < (int64(g.level)+1)*int64(g.stride) {
		g.underwater++
		if g.Air() < 0 && g.outcome == Playing {
			g.outcome = Drowned
		}
	} else {
		g.underwater = 0
	}
	if g.floodIn > 0 {
		if g.floodIn--; g.floodIn == 0 {
			g.level++
			g.floodIn = int32(g.m.settings.Flooding)
		}
	}
}

// set writes one cell, keeping the log and the hash.
func (g *Game) set(p Pos, c Cell) {
	old := g.cells[p]
	g.cells[p] = c
	g.log = append(g.log, Change{p, old, c})
	g.gridHash += splitmix.Mix(uint64(p)) * (cellKeys[c&31] - cellKeys[old&31])
}

// touches reports whether one of p's eight neighbours holds c.
func (g *Game) touches(p Pos, c Cell) bool {
	for _, d := range g.m.around() {
		if g.cells[p+d] == c {
			return true
		}
	}
	return false
}
