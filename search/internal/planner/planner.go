// Package planner plays mines that are too large to copy for each state.
//
// Each worker has one game, and moves about its history by step and undo. A
// first route comes from a tour: the lambdas are ordered on the grid as it
// stands, band by band where water or beards press, and each leg is then found
// by a small search over real states, backing out of traps. After that the
// route is polished for as long as there is time. Every worker revises its own
// part, and the parts are joined by playing them one after another and
// repairing the legs that no longer work.
//
// A lambda that the route leaves behind is a stray. Polishing hunts strays down,
// and when few are left it pays more for them than they score, to reach a win.
//
// It sees only a few legs ahead, so it misses puzzles that need long
// preparation, and it takes trampolines only where they lie in its way.
package planner

import (
	"slices"

	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/sim"
)

// What a worker holds: its game, a snapshot, a field, the judge's table and some
// routes by the cell; history, a tour and a seek whatever the size.
const (
	bytesPerCell   = 14
	sharedPerCell  = 4
	bytesPerWorker = 40 << 20
)

// member is one worker's share of the planner.
type member struct {
	builder  builder
	polisher polisher
	*runner
	result plan
	builds int
	resume int // the step at which polishing goes on
}

// Planner is the state of the search on one job. Between rounds one goroutine
// owns all of it; during a round each worker writes only to its own member.
type Planner struct {
	job     *job.Job
	terrain *terrain
	tune    *tuning
	fresh   *sim.Game // never played
	opening sim.Snapshot
	members []*member
	until   int64 // the job's node count that ends the run

	best    plan // of this epoch
	premium int
	known   int // the job's best score when the last run ended
	turn    int
	epoch   epoch
}

// epoch is the life of one plan, from its first builds until polishing no longer helps.
type epoch struct {
	built  bool
	nodes  int64 // spent on polishing
	gained int64 // nodes when the plan was last much better than before
	mark   int64 // its worth then
}

// New returns a planner for j that stays within this many bytes, if even one worker can.
func New(j *job.Job, memory int64) *Planner {
	t := &Planner{job: j, terrain: newTerrain(j.Map), fresh: sim.NewGame(j.Map)}
	t.terrain.chart(j.Done)
	t.tune = newTuning(&j.Weights, t.terrain.space)
	t.fresh.Save(&t.opening)
	size := int64(j.Map.Size())
	each := bytesPerCell*size + min(bytesPerWorker, 1<<20+2000*size)
	t.members = make([]*member, j.Fit(memory-sharedPerCell*size, each))
	return t
}

// Run is one run of a new Planner.
func Run(j *job.Job, quota int64) error { return New(j, j.Memory).Run(quota) }

// Run improves the job's best route until quota nodes are spent or the job is
// done. It goes on from where the last run stopped, and takes over any better
// route that another strategy has found in between.
func (t *Planner) Run(quota int64) (err error) {
	t.until = t.job.Nodes() + min(quota, job.Unlimited)
	if t.job.Best().Score > t.known && t.going() {
		err = t.round(t.read)
	}
	for err == nil && t.going() {
		if !t.epoch.built {
			err = t.round(t.open)
			t.epoch.built = true
			continue
		}
		before := t.job.Nodes()
		err = t.polish()
		t.age(t.job.Nodes() - before)
	}
	t.known = t.job.Best().Score
	return err
}

func (t *Planner) going() bool { return !t.job.Done() && t.job.Nodes() < t.until }

// age ends the epoch once its plan has hardly improved in the later half of its life.
func (t *Planner) age(nodes int64) {
	e := &t.epoch
	e.nodes += nodes
	if worth := t.best.worth(0); worth > e.mark+e.mark/progressPart {
		e.mark, e.gained = worth, e.nodes
	}
	if e.nodes > 2*e.gained+lifePerStep*int64(len(t.best.steps)+100) {
		t.best, t.premium, t.epoch = plan{}, 0, epoch{}
	}
}

// round runs work on every member, and keeps the best of their results.
func (t *Planner) round(work func(m *member, id int)) error {
	// Workers that memory has no room for leave their share of a budget to later rounds.
	err := t.job.Run(t.until-t.job.Nodes(), func(w *job.Worker) {
		if w.ID >= len(t.members) {
			return
		}
		if t.members[w.ID] == nil {
			r := newRunner(t.terrain, t.tune, t.fresh.Clone())
			t.members[w.ID] = &member{runner: r, builder: builder{runner: r}, polisher: polisher{runner: r}}
		}
		m := t.members[w.ID]
		m.w, m.stopped, m.result, m.premium = w, !w.Spend(1), plan{}, t.premium
		work(m, w.ID)
	})
	for _, m := range t.members {
		if m != nil && m.result.worth(t.premium) >= t.best.worth(t.premium) {
			t.best = m.result
		}
	}
	return err
}

// read makes a plan of the job's best route.
func (t *Planner) read(m *member, id int) {
	if id > 0 {
		return
	}
	m.restore(&t.opening, nil)
	for _, move := range t.job.Best().Route {
		if m.trim(); !m.playing() || !m.advance(step(slices.Index(commands[:], move))) {
			break
		}
	}
	m.result, _ = m.keep(m.result)
}

// open builds routes in several styles.
func (t *Planner) open(m *member, id int) {
	until, builds := m.spent+openingNodes, 0
	build := func(s style) {
		m.restore(&t.opening, nil)
		p := m.builder.build(s)
		if p.score > m.result.score {
			m.result = p
		}
	}
	if id == 0 && m.builds == 0 {
		// There may be no time for a careful build: tours are slow among walls, and on a huge mine.
		m.restore(&t.opening, nil)
		m.builder.snatch()
		huge := t.terrain.Lambdas() > hugeMine
		if (huge || t.terrain.cramped) && !t.terrain.Growing() {
			build(t.style(m, 0, true))
			if huge && len(t.members) > 1 {
				return
			}
		}
	}
	for ; m.working() && (builds == 0 || m.spent < until && builds < openingBuilds); builds++ {
		build(t.style(m, id+m.builds*len(t.members), false))
		m.builds++
	}
}

// style chooses the nth way to build a route.
func (t *Planner) style(m *member, n int, hasty bool) style {
	s := style{block: maxSites, hasty: hasty}
	if s.hasty && !t.terrain.cramped {
		s.block = hastyBlock
	}
	if t.terrain.Lambdas() < hugeMine {
		s.kicks = t.tune.kicks
	}
	if t.terrain.floods || t.terrain.Growing() {
		deepest := min(t.terrain.Settings().Waterproof/2, 8)
		s.band, s.block, s.lead, s.dive = t.tune.band, bandBlock, 6, deepest/2
		s.width = 12
		if rng := m.w.Rand; n > 0 {
			s.width = 8 + rng.IntN(16)
			s.band, s.lead, s.dive = t.tune.band*(6+rng.IntN(10))/10, 4+rng.IntN(5), rng.IntN(deepest+1)
		}
	}
	if dense := t.terrain.Lambdas() > t.terrain.Size()/4; dense && n%2 == 0 && !t.terrain.floods {
		// Clearing such a mine leaves nothing to hold the rocks, so they had better fall behind the robot.
		s.upward, s.band, s.block, s.kicks = true, 2+n/2%2, hastyBlock, 0
	}
	return s
}
