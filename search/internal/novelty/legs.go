package novelty

import "github.com/lambdalifter/lifter/sim"

const (
	longestWait  = 40 // steps, for rocks to come to rest
	quietChanges = 2  // of a step that moves only the robot
)

var walks = [...]sim.Move{sim.Left, sim.Right, sim.Up, sim.Down}

// legs plays every leg that starts from a game's state. A leg is a shortest walk
// through space, and then one move that changes something: it digs, takes,
// pushes, jumps, shaves, or crosses the water's surface. A push may also go on as
// far as the rock will. The walks are planned on
// the grid as it stands and played on the real game, so one that a moving rock
// blocks is dropped. While rocks move, timing matters, and single steps and
// waits are legs too.
type legs struct {
	game    *sim.Game
	offsets [len(walks)]sim.Pos
	// throughEarth lets a walk go on through earth that no rock is next to.
	throughEarth bool

	moves sim.Route // of the leg being played
	visit func(deed bool)
	steps int

	spots []spot // by position
	queue []sim.Pos
}

// spot is what the plan holds for one cell. The last two fields are sets of indexes in walks.
type spot struct {
	reached bool
	shave   bool  // a leg ends by shaving here
	came    uint8 // the index of the move that enters the cell
	onward  uint8 // moves after which some leg goes on
	final   uint8 // moves that end a leg
}

func newLegs(g *sim.Game) legs {
	up := g.Map().Stride()
	return legs{game: g, offsets: [...]sim.Pos{-1, 1, up, -up}, spots: make([]spot, g.Map().Size())}
}

// each calls visit with the game at the end of each leg that the robot survives,
// and with whether the leg ends by changing something. It returns the work done, in nodes.
func (l *legs) each(visit func(deed bool)) int {
	l.visit, l.steps = visit, 0
	l.plan()
	l.playFrom(l.game.Robot())
	l.wait()
	return l.steps/stepsPerNode + len(l.queue)/cellsPerNode
}

// plan fills the space around the robot breadth first, and marks the legs.
func (l *legs) plan() {
	for _, p := range l.queue {
		l.spots[p] = spot{}
	}
	g, cells := l.game, l.game.Cells()
	dry := sim.Pos(min(g.WaterLevel(), g.Map().Height())+1) * g.Map().Stride()
	l.queue = append(l.queue[:0], g.Robot())
	l.spots[g.Robot()].reached = true
	for i := 0; i < len(l.queue); i++ {
		from := l.queue[i]
		here := &l.spots[from]
		here.shave = g.Razors() > 0 && l.touchesBeard(from)
		for way, offset := range l.offsets {
			to := from + offset
			c, goesOn := cells[to], false
			if c == sim.Wall || l.spots[to].reached {
				continue
			}
			switch {
			case c == sim.Empty && (from < dry) == (to < dry):
				goesOn = true
			case c.IsOpen(), c.IsTrampoline(), c == sim.OpenLift:
				here.final |= 1 << way
				goesOn = l.throughEarth && c == sim.Earth && !l.nearRock(to)
			case c.IsRock() && (offset == 1 || offset == -1) && (cells[to+offset] == sim.Empty || to+offset == g.Robot()):
				here.final |= 1 << way
			}
			if goesOn {
				l.spots[to] = spot{reached: true, came: uint8(way)}
				l.queue = append(l.queue, to)
			}
		}
	}
	for i := len(l.queue) - 1; i > 0; i-- {
		if s := l.spots[l.queue[i]]; s.shave || s.onward|s.final != 0 {
			l.spots[l.queue[i]-l.offsets[s.came]].onward |= 1 << s.came
		}
	}
}

func (l *legs) touchesBeard(p sim.Pos) bool {
	up := l.game.Map().Stride()
	for _, d := range [...]sim.Pos{-up - 1, -up, -up + 1, -1, 1, up - 1, up, up + 1} {
		if l.game.At(p+d) == sim.Beard {
			return true
		}
	}
	return false
}

// nearRock reports whether emptying p might set a rock moving.
func (l *legs) nearRock(p sim.Pos) bool {
	up := l.game.Map().Stride()
	for _, d := range [...]sim.Pos{-1, 1, up - 1, up, up + 1} {
		if l.game.At(p + d).IsRock() {
			return true
		}
	}
	return false
}

// playFrom plays the planned legs that go on from p, where the robot is.
func (l *legs) playFrom(p sim.Pos) {
	g, here, first := l.game, l.spots[p], len(l.moves) == 0
	for way, move := range walks {
		final, onward := here.final>>way&1 != 0, here.onward>>way&1 != 0
		if !final && !onward && !first || !g.Useful(move) {
			continue
		}
		pushes := g.At(p + l.offsets[way]).IsRock()
		if l.step(move) {
			if final || first && (len(g.Changes()) > quietChanges || len(g.Loose()) > 0) {
				l.visit(final)
			}
			if final && pushes {
				l.pushOn(way)
			}
			if onward && g.Outcome() == sim.Playing {
				l.playFrom(p + l.offsets[way])
			}
		}
		l.undo()
	}
	if here.shave {
		if l.step(sim.Shave) {
			l.visit(true)
		}
		l.undo()
	}
}

// pushOn plays the leg that goes on pushing a rock until it drops or sticks.
func (l *legs) pushOn(way int) {
	g, before := l.game, len(l.moves)
	for g.Outcome() == sim.Playing && g.At(g.Robot()+l.offsets[way]).IsRock() && g.Useful(walks[way]) {
		l.step(walks[way])
	}
	if len(l.moves) > before && !g.Outcome().Dead() {
		l.visit(true)
	}
	for len(l.moves) > before {
		l.undo()
	}
}

// wait plays the legs that wait for one step, and until the rocks are at rest.
func (l *legs) wait() {
	g := l.game
	for len(g.Loose()) > 0 && len(l.moves) < longestWait && g.Outcome() == sim.Playing && l.step(sim.Wait) {
		if len(l.moves) == 1 || len(g.Loose()) == 0 {
			l.visit(false)
		}
	}
	for len(l.moves) > 0 {
		l.undo()
	}
}

// step plays a move and reports whether the robot survives it.
func (l *legs) step(move sim.Move) bool {
	l.game.Step(move)
	l.moves = append(l.moves, move)
	l.steps += lastStepWork(l.game)
	return !l.game.Outcome().Dead()
}

// lastStepWork returns the work of the game's last step, counted in quiet steps.
func lastStepWork(g *sim.Game) int {
	const changesPerStep = 4
	return 1 + len(g.Changes())/changesPerStep
}

func (l *legs) undo() {
	l.game.Undo()
	l.moves = l.moves[:len(l.moves)-1]
}
