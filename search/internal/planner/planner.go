// Package planner plays mines that are too large to copy for each state.
//
// Each worker has one game, and moves about its history by step and undo. Package
// region says in which order to take the jumps, where to spend the razors, and which
// parts are rooms, which the searches for small mines solve. A build then clears the
// mine stage by stage: by roaming to the nearest lambda, along a tree, by dives, or by a
// tour, band by band where water or beards press. Each leg is found by a small search
// over real states, backing out of traps. Where the beards can be kept in their pockets,
// everything outside those is taken first.
//
// After that the route is polished for as long as there is time, mostly by walking
// stretches of it again with a beam search. Every worker revises its own part, and the
// parts are joined by playing them one after another and repairing the legs that no
// longer work.
//
// A lambda that the route leaves behind is a stray. Polishing hunts strays down,
// and when few are left it pays more for them than they score, to reach a win.
//
// A route that misses many lambdas is cut, and grown again another way.
//
// Outside rooms it sees only a few dozen legs ahead, so it misses puzzles that need long preparation.
package planner

import (
	"cmp"
	"slices"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/search/internal/grid"
	"github.com/lambdalifter/lifter/search/internal/guide"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/search/internal/region"
)

// What a worker holds. By the cell: its ground, a guide, a snapshot, the judge's and the
// itinerary's tables, and some routes. Whatever the size: history, a tour, a seek and a beam.
const (
	bytesPerCell   = grid.BytesPerCell + guide.BytesPerCell + 9
	sharedPerCell  = 4
	bytesPerWorker = 40 << 20
)

// source names the planner in the routes that it offers.
const source = "planner"

// planner is the state of the search on one job. Between rounds one goroutine
// owns all of it; during a round each worker writes only to its own member.
type planner struct {
	job     *job.Job
	mine    *mine
	members []*member

	best  plan // of this epoch
	known int  // the score of the last route taken over
	turn  int  // counts the calls of open and polish
	epoch epoch

	solved int // crossings
	works  [activities]work
}

// epoch is the life of one plan, from its first builds until polishing no longer helps.
type epoch struct {
	built   bool
	nodes   int64 // spent on polishing
	gained  int64 // nodes when the plan was last much better than before
	mark    int   // its gain then
	found   int64 // nodes when the plan last took more lambdas than ever
	lambdas int   // how many it took then
}

// New returns a planner for j that stays within this many bytes, if even one worker can.
func New(j *job.Job, memory int64) job.Strategy {
	g := j.Start()
	m := &mine{
		Terrain: grid.NewTerrain(g, j.Done), prefix: j.Prefix,
		start: g.Robot(), score: g.Score(), lambdas: j.Map.Lambdas() - g.Collected(),
	}
	m.jumps, m.answers, m.roomEffort = region.NewJumps(m.Terrain, g), answers{}, firstRoomEffort
	m.Winnable = m.Winnable && j.BoundAllowsAWin()
	m.tune = newTuning(&j.Weights, m.Space)
	g.Save(&m.opening)
	size := int64(j.Map.Size())
	each := bytesPerCell*size + min(bytesPerWorker, 1<<20+2000*size)
	return &planner{job: j, mine: m, known: m.score, members: make([]*member, j.Fit(memory-sharedPerCell*size, each))}
}

// Run improves the job's best route in rounds. It first takes over any better route
// that another strategy has found since the last run.
func (t *planner) Run(quota int64) (err error) {
	j := t.job
	until := j.Nodes() + min(quota, job.Unlimited)
	if best := j.Best(); best.Score > t.known && best.Source != source {
		t.known = best.Score
		err = t.round(1, func(m *member, _ int) { m.read(j.Best().Route) })
	}
	for err == nil && !j.Done() && j.Nodes() < until {
		each := quota / int64(len(t.members))
		if !t.epoch.built {
			err = t.open(min(openingNodes, each))
		} else {
			err = t.improve(min(roundNodes, each))
		}
	}
	return err
}

// age ends the epoch once its plan has hardly improved in the later half of its life.
func (t *planner) age(nodes int64) {
	e := &t.epoch
	e.nodes += nodes
	if t.best.lambdas > e.lambdas {
		e.lambdas, e.found = t.best.lambdas, e.nodes
	}
	if t.best.gain > e.mark+e.mark/progressPart {
		e.mark, e.gained = t.best.gain, e.nodes
	}
	if e.nodes > 2*e.gained+int64(t.mine.tune.of(heuristic.PlannerLife))*int64(len(t.best.steps)+100) {
		t.best, t.mine.premium, t.epoch = plan{}, 0, epoch{}
	}
}

// round runs work to its end on the first count members, and keeps the best of their results.
func (t *planner) round(count int, work func(m *member, id int)) error {
	err := t.job.RunOn(count, job.Unlimited, func(w *job.Worker) {
		if t.members[w.ID] == nil {
			t.members[w.ID] = newMember(t.mine, t.job.Start(), w)
		}
		m := t.members[w.ID]
		m.result = plan{}
		w.Spend(1)
		work(m, w.ID)
	})
	for _, m := range t.members[:count] {
		if m != nil {
			t.solved += t.mine.answers.learn(m.builder.solver.fresh)
		}
		if m != nil && m.result.worth(t.mine.premium) >= t.best.worth(t.mine.premium) {
			t.best = m.result
		}
	}
	return err
}

// open starts an epoch: each member builds routes in several styles, for about so many nodes.
func (t *planner) open(nodes int64) error {
	t.epoch.built = true
	if t.turn++; t.turn == 1 {
		if err := t.round(1, t.prepare); err != nil {
			return err
		}
	}
	if best := t.job.Best(); len(t.mine.tasks) > 0 && (t.turn == 1 || job.BeatsAborts(t.job.Map, best.Route, best.Score)) {
		return t.openWithRooms()
	}
	adopted := t.best
	err := t.round(len(t.members), func(m *member, id int) {
		meter := m.trail.meter
		until := meter.Nodes() + nodes
		build := func(s style) {
			if p := m.builder.build(s); p.promise() > m.result.promise() {
				m.result = p
			}
		}
		if s, needed := t.mine.draft(meter.Worker.Rand); needed && id == 0 && m.builds == 0 {
			if build(s); (t.mine.lambdas > hugeMine || t.mine.Space > vastMine) && len(t.members) > 1 {
				return
			}
		}
		for builds := 0; meter.Going() && (builds == 0 || meter.Nodes() < until && builds < openingBuilds); builds++ {
			build(t.mine.style(id+m.builds*len(t.members), false, meter.Worker.Rand))
			m.builds++
		}
	})
	t.best = adopted
	for _, m := range t.members {
		if m != nil && m.result.promise() >= t.best.promise() {
			t.best = m.result
		}
	}
	return err
}

// openWithRooms starts an epoch of a mine that is mostly rooms.
func (t *planner) openWithRooms() error {
	err := t.round(1, func(m *member, _ int) {
		if s, needed := t.mine.draft(m.trail.meter.Worker.Rand); needed && t.turn == 1 {
			m.result = m.builder.build(s)
		}
	})
	return cmp.Or(err, t.furnish())
}

// prepare offers a first answer, allots the razors, finds the rooms, and draws the fence if there can be one.
func (t *planner) prepare(m *member, _ int) {
	m.trail.restart()
	m.builder.beginStage()
	m.builder.fetchNearest()
	m.trail.restart()
	m.builder.beginStage()
	t.mine.leftOut = region.AllotRazors(m.trail.ground)
	t.mine.findRooms(m.trail.ground)
	if m.trail.restart(); t.mine.Growing() && m.trail.getAway() {
		t.mine.fence, t.mine.getaway = grid.NewFence(m.trail.game), slices.Clone(m.trail.steps)
	}
}
