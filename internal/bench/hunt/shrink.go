package hunt

import (
	"context"
	"errors"
	"image"
	"slices"
	"time"

	"github.com/lambdalifter/lifter/sim"
)

const (
	// savePause is the most time for which a smaller mine goes unsaved.
	savePause = 2 * time.Second
	// flakyTries is how often a mine is played for a failure that comes only sometimes.
	flakyTries = 3
	// mostRehoused is the number of cells up to which objects are moved out of a cut's way.
	mostRehoused = 64
)

var errOutOfTime = errors.New("this mine has had its time")

// shrinker cuts one mine down. After an error it tries nothing more.
type shrinker struct {
	*hunter
	best    sighting
	now     sketch // of best
	tried   map[string]bool
	entry   *entry // in the book, if any
	saved   time.Time
	account account
	err     error
}

// shrink replaces a finding, which may be nil, by the smallest mine that fails as s does.
func (h *hunter) shrink(ctx context.Context, s sighting, finding *entry, task task) error {
	k := &shrinker{
		hunter: h, best: s, now: sketchOf(s.m.Mine), tried: map[string]bool{s.m.Hash: true},
		entry: finding, saved: time.Now(), account: account{task: task},
	}
	if !k.now.walled() {
		k.try(ctx, k.now.withWall())
	}
	for before := ""; before != k.best.m.Hash && k.err == nil; {
		before = k.best.m.Hash
		k.cropToRoute(ctx)
		k.dropRules(ctx)
		k.cutLines(ctx)
		k.simplifyCells(ctx)
		k.lowerSettings(ctx)
	}
	k.restoreDefaults(ctx)

	stage := shrunk
	if k.err != nil {
		stage = shrinking
	}
	if errors.Is(k.err, errOutOfTime) {
		k.err = nil
	}
	if k.err == nil {
		if k.best, k.err = h.confirm(ctx, k.best, &k.account); k.err == nil && !k.best.believed() {
			k.best, stage = s, shrinking // luck has led it astray
		}
	}
	return errors.Join(k.err, k.save(stage))
}

func (k *shrinker) save(stage stage) (err error) {
	if k.saved = time.Now(); k.best.believed() {
		k.locked(func() { k.entry, err = k.book.put(k.entry, k.best, stage) })
	}
	return err
}

// try takes a candidate if it fails in the same way.
func (k *shrinker) try(ctx context.Context, candidate sketch) bool {
	return k.tryAhead(ctx, candidate, 0)
}

// tryAhead is try for a candidate that starts some steps into the game.
func (k *shrinker) tryAhead(ctx context.Context, candidate sketch, steps int) bool {
	if k.err == nil && k.Budget > 0 && k.account.spent > k.Budget/shrinksPerBudget+headStart {
		k.err = errOutOfTime
	}
	if k.err != nil {
		return false
	}
	m, ok := candidate.build(k.best.origin)
	if k.err = ctx.Err(); !ok || k.tried[m.Hash] {
		return false
	}
	k.tried[m.Hash] = true
	known := k.best.better.Route[min(steps, len(k.best.better.Route)):]
	needed, tries := 1, 1
	if k.best.fails < k.best.plays {
		tries = flakyTries
	}
	if k.best.kind.mayBeLuck() {
		needed, tries = needed+1, tries+1
	}
	var smaller sighting
	for ; needed > 0 && needed <= tries && k.err == nil; tries-- {
		again, failed, err := k.repeat(ctx, k.best, m, known, &k.account)
		if k.err = err; failed {
			smaller, needed = again, needed-1
		}
	}
	if needed > 0 {
		return false
	}
	if k.best, k.now = smaller, sketchOf(m.Mine); time.Since(k.saved) > savePause {
		k.err = k.save(shrinking)
	}
	return true
}

// cropToRoute keeps only what is around the route that shows the failure. It first
// tries the route's end alone, from the state in which the robot came there.
func (k *shrinker) cropToRoute(ctx context.Context) {
	route := k.best.route()
	if k.best.kind.comparative() {
		route, _ = sim.ParseRoute(k.best.better.Route)
	}
	mine := k.best.m.Mine
	steps := sim.Play(mine, route).Steps()
	var skips []int
	for left := 2; left < steps; left *= 3 {
		skips = append(skips, steps-left)
	}
	for _, skipped := range append(skips, min(1, max(steps-1, 0)), 0) {
		game := sim.NewGame(mine)
		var start sketch
		var window image.Rectangle
		for step := 0; step <= steps; step++ {
			if step == skipped {
				start, window = sketchOfGame(game), image.Rectangle{}
			}
			x, y := mine.XY(game.Robot())
			window = window.Union(image.Rect(x-1, mine.Height()-y, x, mine.Height()-y+1))
			if step < steps {
				game.Step(route[step])
				game.Forget()
			}
		}
		for _, margin := range []int{0, 1, 3} {
			if part := start.cropped(window.Inset(-margin)); part.size().cells < k.now.size().cells && k.tryAhead(ctx, part, skipped) {
				return
			}
		}
	}
}

// dropRules takes away all that one rule acts on.
func (k *shrinker) dropRules(ctx context.Context) {
	dry := k.now
	dry.settings.Water, dry.settings.Flooding = 0, 0
	k.try(ctx, dry)
	for _, rule := range []struct{ symbols, by string }{{trampolines + targets, "# "}, {"W", "# "}, {"!", ". "}, {"@", `*\#`}, {"*", "#. "}} {
		for _, by := range []byte(rule.by) {
			k.try(ctx, k.now.replacing(rule.symbols, by))
		}
	}
}

// cutLines takes out bands of rows and of columns, from the widest down.
func (k *shrinker) cutLines(ctx context.Context) {
	all := func(int) bool { return true }
	for band := max(k.now.inside().Dx(), k.now.inside().Dy(), 2) / 2; band > 0 && k.err == nil; band /= 2 {
		cut := func(rest sketch) {
			if !k.try(ctx, rest) && band == 1 && k.now.size().cells <= mostRehoused {
				k.try(ctx, rest.rehousing(k.now))
			}
		}
		from := 0
		outside := func(i int) bool { return i < from || i >= from+band }
		for from = k.now.inside().Max.Y - band; from >= k.now.inside().Min.Y && k.err == nil; from -= band {
			cut(k.now.keeping(all, outside))
		}
		for from = k.now.inside().Max.X - band; from >= k.now.inside().Min.X && k.err == nil; from -= band {
			cut(k.now.keeping(outside, all))
		}
	}
}

// simplifyCells walls up runs of cells, from the longest down, and then gives each
// cell that is left the plainest content that will do. It hands back to the
// cheaper cuts as soon as a length of run has gained something.
func (k *shrinker) simplifyCells(ctx context.Context) {
	var cells []image.Point
	inside := k.now.inside()
	for p, symbol := range k.now.points() {
		if symbol != '#' && symbol != 'R' && p.In(inside) {
			cells = append(cells, p)
		}
	}
	fill := func(run []image.Point, by byte) bool {
		if k.err != nil {
			return false
		}
		candidate := k.now.clone()
		for _, p := range run {
			if p.In(candidate.bounds()) && clutterOf(by) < clutterOf(candidate.at(p)) {
				candidate.put(p, by)
			}
		}
		return k.try(ctx, candidate)
	}
	for length := len(cells) / 2; length > 2; length /= 2 {
		gained := false
		for run := range slices.Chunk(cells, length) {
			gained = fill(run, '#') || gained
		}
		if gained {
			return
		}
	}
	for cell := range slices.Chunk(cells, 1) {
		for _, by := range []byte(`# .\*`) {
			if by == '*' && k.now.at(cell[0]) != '@' || by == '\\' && k.now.at(cell[0]) == '*' || fill(cell, by) {
				break
			}
		}
	}
}

func numbers(s *sim.Settings) []*int {
	return []*int{&s.Water, &s.Flooding, &s.Waterproof, &s.Growth, &s.Razors}
}

// lowerSettings makes things happen sooner, which may leave room for more cuts.
func (k *shrinker) lowerSettings(ctx context.Context) {
	for i := range numbers(&k.now.settings) {
		value := *numbers(&k.now.settings)[i]
		for _, lower := range []int{value / 2, value - 1} {
			candidate := k.now
			*numbers(&candidate.settings)[i] = lower
			// The contest did not define a Growth of 0.
			if value > 0 && candidate.settings.Growth > 0 && k.matters(i) && k.try(ctx, candidate) {
				break
			}
		}
	}
}

// matters reports whether the mine has what one of its numbers acts on.
func (k *shrinker) matters(number int) bool {
	return k.now.rules()&[]rules{water, water, water, beards, beards}[number] != 0
}

func (k *shrinker) restoreDefaults(ctx context.Context) {
	defaults := sim.DefaultSettings()
	for i, value := range numbers(&defaults) {
		candidate := k.now
		*numbers(&candidate.settings)[i] = *value
		clear(k.tried) // lowering may have started from this very mine
		k.tried[k.best.m.Hash] = true
		k.try(ctx, candidate)
	}
}
