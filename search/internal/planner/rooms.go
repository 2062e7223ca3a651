package planner

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/lambdalifter/lifter/search/internal/beam"
	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/search/internal/novelty"
	"github.com/lambdalifter/lifter/search/internal/region"
	"github.com/lambdalifter/lifter/sim"
)

// answer is what the searches for small mines have made of a crossing.
type answer struct {
	route sim.Route // nil if they have found no win
	tried int64     // with so many nodes
}

// answers are kept by the text of the cut-out mine, so rooms that are alike are solved once.
type answers map[string]answer

// learn takes over what is new in other, and returns how many wins are among it.
func (a answers) learn(other answers) (wins int) {
	for text, found := range other {
		if old := a[text]; old.route == nil || found.route != nil && len(found.route) < len(old.route) {
			if a[text] = found; found.route != nil {
				wins++
			}
		}
	}
	clear(other)
	return wins
}

// roomSolver gives rooms to the searches that win small mines. One goroutine owns it.
type roomSolver struct {
	trail *trail
	fresh answers // in this round
}

// known returns the answer so far for a cut-out mine.
func (s *roomSolver) known(text string) answer {
	if found, ok := s.fresh[text]; ok {
		return found
	}
	return s.trail.mine.answers[text]
}

// solve returns a win of the cut-out mine, or nil. It shortens it for longer if it is to be used so many times.
func (s *roomSolver) solve(text string, uses int) sim.Route {
	effort := s.trail.mine.roomEffort
	if found := s.known(text); found.route != nil || found.tried >= effort && effort < mostRoomEffort || found.tried == job.Unlimited {
		return found.route
	}
	found := answer{tried: effort}
	if m, _, err := sim.Parse("room", strings.NewReader(text)); err == nil {
		found = s.search(m.Simplified(), effort, min(int64(uses)*roomPolish, mostRoomPolish))
	}
	s.fresh[text] = found
	return found.route
}

// search looks for a win of m for effort nodes, and goes on after the first for polish nodes.
func (s *roomSolver) search(m *sim.Map, effort, polish int64) answer {
	meter := s.trail.meter
	j := job.New(context.Background(), job.Config{
		Map: m, Weights: *s.trail.mine.tune.weights, Workers: 1, Seed: meter.Worker.Rand.Uint64(), Budget: job.Unlimited, Memory: roomMemory,
	})
	if j.ProveFromStart(); !j.BoundAllowsAWin() || !beam.Fits(m, roomMemory) {
		return answer{tried: job.Unlimited}
	}
	meter.Tick(setUpTicks * m.Size())
	searches := []job.Strategy{beam.New(j, roomMemory)}
	if effort > firstRoomEffort && novelty.Fits(m) {
		searches = append(searches, novelty.New(j, roomMemory))
	}
	found := answer{tried: effort}
	for turn, until := 0, effort; j.Nodes() < until && !j.Done() && meter.Going(); turn++ {
		before := j.Nodes()
		if err := searches[turn%len(searches)].Run(roomSlice); err != nil && !errors.Is(err, job.ErrExhausted) {
			panic(err) // it is the search's own panic, which the job reports
		}
		meter.Spend(j.Nodes() - before + 1)
		if best := j.Best(); job.BeatsAborts(m, best.Route, best.Score) {
			if found.route == nil {
				until, searches = j.Nodes()+polish, searches[:1]
			}
			found.route = best.Route
		}
	}
	return found
}

// solveShare solves every so-manieth of the tasks that the mine's rooms set, from the first on.
func (s *roomSolver) solveShare(first, every int) {
	for i := first; i < len(s.trail.mine.tasks) && s.trail.meter.Going(); i += every {
		s.solveTask(s.trail.mine.tasks[i])
	}
}

// solveTask looks for a crossing from each door. Once a room has one, it is tried no more.
func (s *roomSolver) solveTask(t task) {
	for kind, solved := 0, t.solved(s.trail.mine.answers); kind < len(t.crossings[0]) && !solved; kind++ {
		for _, texts := range t.crossings {
			solved = s.solve(texts[kind], t.uses) != nil || solved
		}
	}
}

// task is a room, and all that are like it.
type task struct {
	crossings [][]string // by door: the cut-out mines, the preferred one first
	uses      int
}

func (t task) solved(a answers) bool {
	return slices.ContainsFunc(slices.Concat(t.crossings...), func(text string) bool { return a[text].route != nil })
}

// findRooms lists the rooms and their tasks, if they hold enough of the lambdas to build a route around them.
func (m *mine) findRooms(gr *grid.Ground) {
	const fewInRooms = 3 // one lambda in so many
	if !m.Winnable {
		return
	}
	rooms, lambdas := region.FindRooms(gr), 0
	for _, r := range rooms {
		if !r.Narrow {
			lambdas += r.Lambdas
		}
	}
	if fewInRooms*lambdas < m.lambdas {
		return
	}
	m.rooms = rooms
	alike := map[string]int{}
	for _, r := range rooms {
		t := task{crossings: make([][]string, len(r.Doors))}
		for door := range r.Doors {
			for _, c := range r.Crossings(door) {
				t.crossings[door] = append(t.crossings[door], c.CutOut(gr))
			}
		}
		key := min(t.crossings[0][0], t.crossings[len(r.Doors)-1][0])
		if _, ok := alike[key]; !ok {
			alike[key], m.tasks = len(m.tasks), append(m.tasks, t)
		}
		m.tasks[alike[key]].uses++
	}
}

// cross plays the route of a crossing, and reports whether it went as in the cut-out mine. If not, it is taken back.
func (t *trail) cross(c region.Crossing, route sim.Route) bool {
	end := c.To
	if cell := t.game.At(end); cell.IsTrampoline() {
		end = t.mine.Target(cell)
	}
	start := len(t.steps)
	for _, move := range route {
		if t.changes > 2*historyChanges || !t.advance(stepOf(move)) {
			break
		}
	}
	// A lift that is still closed stops the robot just short.
	if len(t.steps) == start+len(route) && (t.game.Robot() == end || t.game.At(end) == sim.ClosedLift) {
		return true
	}
	t.rewind(start)
	return false
}
