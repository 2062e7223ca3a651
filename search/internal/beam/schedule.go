package beam

import (
	"math"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/search/internal/job"
	"github.com/lambdalifter/lifter/sim"
)

// scheduler draws the passes of one worker, from what its earlier passes found.
type scheduler struct {
	m        *sim.Map
	prefix   sim.Route
	memory   int64
	dice     dice
	openings func() []sim.Route

	passes     int
	exitMisses int      // of missScale: how often recent routes opened the lift but could not get to it
	best       solution // as good as the job's best route, but perhaps another
	episode    episode
}

// exitMisses is a moving average.
const (
	missScale     = 1024
	missWindow    = 8             // about how many passes it remembers
	missThreshold = missScale / 8 // above it, every other episode keeps the exit clear
	missHaste     = 5             // times as soon, an episode that does not manage that ends, if most routes miss the exit
)

// episode is a run of passes that improve on one another. Starting afresh after
// a while keeps a worker from trying only variations of one route.
//
// Until it has a win, an episode mostly takes its winnable route as the base. The
// route with the best score is a poor base for that: it often gave up the win
// early on, to save steps.
type episode struct {
	best           solution
	winnable       solution // to the state with the most lambdas that could still win; scored by them
	sinceGain      int      // the work since either improved, in percent of a full pass
	keepsExitClear bool
	opening        sim.Route // if set, all its routes begin so, and it seeks only a win
}

// next draws a pass, given the job's best route.
func (c *scheduler) next(shared job.Solution) spec {
	const (
		jitterHalvings = 2 // at most
		maxRounds      = 30
	)
	d, m, e := c.dice, c.m, &c.episode
	if e.sinceGain > c.patience() {
		c.beginEpisode()
	}
	if shared.Score > c.best.score {
		c.best = solution{route: shared.Route, score: shared.Score}
	}
	s := spec{
		horizon: m.StepLimit(), deadline: math.MaxInt,
		endsAtLift: true, needsWin: c.best.wins(m) || e.opening != nil, keepsExitClear: e.keepsExitClear,
	}
	fromWinnable := c.drawBase(&s)
	fixed := c.prefix
	if s.inEpisode && e.opening != nil {
		fixed = e.opening
	}
	s.fixed, s.start = len(fixed), len(fixed)
	for _, known := range [...]solution{e.best, s.base} {
		if known.wins(m) {
			s.deadline = len(known.route)
		}
	}
	s.sparse = s.deadline == math.MaxInt && d.chance(heuristic.Sparse)
	s.width = c.drawWidth(s.sparse)
	s.countsSteps = s.needsWin && d.chance(heuristic.Plain)
	s.shuffle.Jitter = int(d.around(heuristic.Jitter)) >> d.upTo(jitterHalvings)
	s.shuffle.Rounds = d.between(1, maxRounds)

	if len(s.base.route) <= len(fixed) {
		s.base.route = fixed
	}
	s.baseWins = s.base.wins(m)
	if len(s.base.route) > len(fixed) {
		s.drawStart(d, fromWinnable)
		s.endsAtLift = fromWinnable || s.baseWins || d.half()
		s.drawReordering(d, fromWinnable)
	}
	return s
}

// patience returns the work without a gain, in percent of a full pass, after which the episode ends.
func (c *scheduler) patience() int {
	e, patience := &c.episode, percent*c.dice.weights.Of(heuristic.Episode)
	clearsExit := e.keepsExitClear && e.winnable.score > 0
	if !clearsExit && !c.best.wins(c.m) && c.exitMisses > missScale/2 {
		return patience / missHaste
	}
	return patience
}

// beginEpisode starts afresh. While no route wins, most episodes have an opening, if there are any.
func (c *scheduler) beginEpisode() {
	const noOpeningOneIn = 3
	c.episode = episode{keepsExitClear: !c.episode.keepsExitClear && c.exitMisses > missThreshold}
	if !c.best.wins(c.m) && len(c.openings()) > 0 && !c.dice.oneIn(noOpeningOneIn) {
		c.episode = episode{opening: c.openings()[c.dice.rng.IntN(len(c.openings()))]}
	}
}

// drawBase picks the route to improve, if any, and reports whether it is the episode's winnable one.
func (c *scheduler) drawBase(s *spec) (fromWinnable bool) {
	const bestWithoutWinOneIn = 4 // the episode's best route is the base although nothing wins
	d, e := c.dice, &c.episode
	s.inEpisode = true
	switch {
	case e.best.score == 0 && e.winnable.score == 0 || d.chance(heuristic.Fresh):
		s.base = solution{}
	case d.chance(heuristic.Elitism):
		s.base, s.inEpisode = c.best, false
	case !e.best.wins(c.m) && (s.needsWin || !d.oneIn(bestWithoutWinOneIn)):
		s.base = solution{route: e.winnable.route, dug: e.winnable.dug}
		return true
	default:
		s.base = e.best
	}
	return false
}

// drawWidth draws from a range that widens slowly, as far as memory allows.
func (c *scheduler) drawWidth(sparse bool) int {
	const (
		fullScale     = 16            // the scale at which the width is that of the weight
		warmUpPasses  = fullScale / 2 // each adds one to the scale, which starts at half
		passesPerStep = 32            // and so do this many, for ever
		maxDoublings  = 3             // of the narrowest width,
		narrowest     = 4             // which is this part of the scaled weight
	)
	c.passes++
	scale := int64(fullScale/2 + min(c.passes, warmUpPasses) + c.passes/passesPerStep)
	width := int64(c.dice.weights.Of(heuristic.Width)) * scale / fullScale << c.dice.upTo(maxDoublings) / narrowest
	if sparse {
		width *= 2
	}
	return int(max(1, min(width, widestLayer(c.m, c.memory))))
}

// learn takes in the result of a pass. Equal results replace the old ones, so that the bases vary.
func (c *scheduler) learn(s *spec, r result) {
	if s.inEpisode {
		c.episode.learn(c.m, r)
	}
	if r.best.score >= c.best.score {
		c.best = r.best
	}
	if r.exitTested {
		c.exitMisses -= c.exitMisses / missWindow
	}
	if r.exitMissed {
		c.exitMisses += missScale / missWindow
	}
}

func (e *episode) learn(m *sim.Map, r result) {
	const shortestFullPass = 30 // in steps
	e.sinceGain += min(percent, 1+percent*r.steps/max(shortestFullPass, len(e.best.route)))
	if r.winnable.score > e.winnable.score && !e.best.wins(m) || r.best.score > e.best.score {
		e.sinceGain = 0
	}
	if r.winnable.score >= e.winnable.score {
		e.winnable = r.winnable
	}
	if r.best.score >= e.best.score {
		e.best = r.best
	}
}
