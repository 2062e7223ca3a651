package sim

import (
	"slices"

	"github.com/lambdalifter/lifter/internal/splitmix"
)

// Change is one write to the grid.
type Change struct {
	Pos      Pos
	Old, New Cell
}

// state is everything about a game besides its grid and lists. Undo restores it whole.
type state struct {
	gridHash   uint64
	robot      Pos
	steps      int32
	collected  int32
	razors     int32
	underwater int32 // steps in a row spent under water
	level      int32 // the water's row during the next step
	floodIn    int32 // steps until the water rises; 0 is never
	growIn     int32 // steps until the beards grow; 0 is never

	// Where the current entries of Game.loose, Game.sprouts and Game.log begin.
	// What lies before them belongs to earlier steps.
	looseFrom, sproutsFrom, logFrom int32
	outcome                         Outcome
}

// frame is the record that takes one Step back.
type frame struct {
	state
	sproutsEnd int32
}

// Game is a mine in play. One goroutine owns it. Once its buffers have grown,
// no method but Clone and Board allocates.
type Game struct {
	state
	m      *Map
	stride Pos
	cells  []Cell

	loose   []Pos // rocks that move in the next update unless the robot is in the way
	sprouts []Pos // beards that may have an empty neighbour; a superset
	log     []Change
	frames  []frame

	actors []Pos    // scratch: who may act in this update
	writes []write  // scratch: what they do
	marks  []uint64 // a bit for each cell; all clear between updates
}

// NewGame returns m before its first step.
func NewGame(m *Map) *Game {
	g := &Game{m: m, stride: m.stride, cells: slices.Clone(m.cells)}
	g.robot = m.robot
	g.razors = int32(m.settings.Razors)
	g.level = int32(m.settings.Water)
	g.floodIn = int32(m.settings.Flooding)
	if m.growing {
		g.growIn = int32(m.settings.Growth)
	}
	for i, c := range g.cells {
		p := Pos(i)
		g.gridHash += splitmix.Mix(uint64(p)) * cellKeys[c]
		if c.IsRock() && g.destination(p) != NoPos {
			g.loose = append(g.loose, p)
		} else if c == Beard && m.growing && g.touches(p, Empty) {
			g.sprouts = append(g.sprouts, p)
		}
	}
	return g
}

// Map returns the mine that g is played on.
func (g *Game) Map() *Map { return g.m }

// At returns the cell at p.
func (g *Game) At(p Pos) Cell { return g.cells[p] }

// Cells returns the live grid, indexed by Pos. The caller must not change it.
func (g *Game) Cells() []Cell { return g.cells }

// Robot returns where the robot is. After a win that is the lift, which is drawn open and empty.
func (g *Game) Robot() Pos { return g.robot }

// Steps returns the number of steps taken.
func (g *Game) Steps() int { return int(g.steps) }

// Collected returns the number of lambdas collected.
func (g *Game) Collected() int { return int(g.collected) }

// Razors returns the number of razors carried.
func (g *Game) Razors() int { return int(g.razors) }

// Air returns how many more steps in a row the robot survives under water.
// It is -1 once the robot has drowned.
func (g *Game) Air() int { return g.m.settings.Waterproof - int(g.underwater) }

// WaterLevel returns the highest row that is under water during the next step.
func (g *Game) WaterLevel() int { return int(g.level) }

// Outcome returns how the game stands.
func (g *Game) Outcome() Outcome { return g.outcome }

// Loose returns the rocks that will move if the robot waits. The slice is valid
// until the game next changes, and may name a rock more than once.
func (g *Game) Loose() []Pos { return g.loose[g.looseFrom:] }

// Score returns the final score of an ended game, and otherwise what an abort would score now.
func (g *Game) Score() int {
	points := AbortPoints
	if g.outcome == Win {
		points = WinPoints
	} else if g.outcome.Dead() {
		points = DeathPoints
	}
	return points*int(g.collected) - int(g.steps)
}

// Board returns the grid as full-width rows from the top down, each ending in a newline.
func (g *Game) Board() string { return g.m.draw(g.cells) }

// Changes returns the writes of the last Step in order; one cell may be written
// more than once. The slice is valid until the game next changes. It is empty
// after Forget or Restore.
func (g *Game) Changes() []Change { return g.log[g.logFrom:] }

// Undo takes back the last call of Step, even one that did nothing. It panics
// when there is none since NewGame, Forget or Restore.
func (g *Game) Undo() {
	changes := g.Changes()
	for i := len(changes) - 1; i >= 0; i-- {
		g.cells[changes[i].Pos] = changes[i].Old
	}
	f := &g.frames[len(g.frames)-1]
	g.log = g.log[:g.logFrom]
	g.loose = g.loose[:g.looseFrom]
	g.sprouts = g.sprouts[:f.sproutsEnd]
	g.state = f.state
	g.frames = g.frames[:len(g.frames)-1]
}

// Forget drops the history that Undo needs, about 80 bytes a step, and keeps
// its memory for reuse.
func (g *Game) Forget() {
	g.loose = append(g.loose[:0], g.loose[g.looseFrom:]...)
	if g.sproutsFrom > 0 {
		g.sprouts = append(g.sprouts[:0], g.sprouts[g.sproutsFrom:]...)
	}
	g.dropHistory()
}

func (g *Game) dropHistory() {
	g.log, g.frames = g.log[:0], g.frames[:0]
	g.looseFrom, g.sproutsFrom, g.logFrom = 0, 0, 0
}

// Snapshot is a copy of a game without its history. The zero value is ready for
// Save, and saving into a used one reuses its memory.
type Snapshot struct {
	state
	cells          []Cell
	loose, sprouts []Pos
}

// Save copies the game into s.
func (g *Game) Save(s *Snapshot) {
	s.state = g.state
	s.cells = append(s.cells[:0], g.cells...)
	s.loose = append(s.loose[:0], g.Loose()...)
	s.sprouts = append(s.sprouts[:0], g.sprouts[g.sproutsFrom:]...)
}

// Restore returns to a snapshot of a game on the same Map, with no history.
func (g *Game) Restore(s *Snapshot) {
	g.state = s.state
	copy(g.cells, s.cells)
	g.loose = append(g.loose[:0], s.loose...)
	g.sprouts = append(g.sprouts[:0], s.sprouts...)
	g.dropHistory()
}

// Clone returns an independent copy of the game, with no history.
func (g *Game) Clone() *Game {
	var s Snapshot
	g.Save(&s)
	c := &Game{state: s.state, m: g.m, stride: g.stride, cells: s.cells, loose: s.loose, sprouts: s.sprouts}
	c.dropHistory()
	return c
}
