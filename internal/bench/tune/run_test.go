package tune

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/lambdalifter/lifter/results"
)

var optimum = Values{70, 0.3, 3}

func standInPlan(maps int) (Plan, []int) {
	plan := Plan{
		Space: Space{{Name: "a", Min: 0, Max: 100, Start: 10}, {Name: "b", Min: -1, Max: 1, Start: -0.5, Real: true}, {Name: "c", Min: 0, Max: 4, Start: 1}},
		Seeds: 2, FinalSeeds: 3, HeldOut: 0.5, Spread: 0.15, Seed: 1,
	}
	var mines []int
	for i := range maps {
		plan.Maps = append(plan.Maps, results.Map{Name: fmt.Sprint("m", i), Hash: fmt.Sprint(i)})
		mines = append(mines, i)
	}
	return plan, mines
}

// standIn is a bot whose score peaks at optimum, with noise that any change of
// the values reshuffles. Larger maps score more.
func standIn(slope float64) func(context.Context, *Game) error {
	return func(_ context.Context, g *Game) error {
		v := g.Values
		a, b, c := (v[0]-optimum[0])/100, (v[1]-optimum[1])/2, (v[2]-optimum[2])/8
		miss := a*a + b*b + c*c
		noise := rand.New(rand.NewPCG(math.Float64bits(v[0]+1e3*v[1]+1e6*v[2]), uint64(g.Map*1000+g.Seed))).NormFloat64()
		g.Score = int(float64(1000*(g.Map+1)) * (1 - slope*miss + 0.02*noise))
		return nil
	}
}

// sit creates or resumes the study "s" in a folder, and works on it.
func sit(ctx context.Context, t testing.TB, folder Folder, plan Plan, options Options) (*Study, error) {
	t.Helper()
	journal, err := folder.Create("s", plan)
	if errors.Is(err, fs.ErrExist) {
		journal, err = folder.Resume("s")
	}
	if err != nil {
		t.Fatal(err)
	}
	return journal.Study, errors.Join(Run(ctx, journal, options), journal.Close())
}

func finish(t testing.TB, folder Folder, plan Plan, options Options) *Study {
	t.Helper()
	study, err := sit(t.Context(), t, folder, plan, options)
	if err != nil {
		t.Fatal(err)
	}
	return study
}

func TestFindsTheOptimumOfANoisyBot(t *testing.T) {
	plan, mines := standInPlan(12)
	study := finish(t, Folder(t.TempDir()), plan, Options{Generations: 30, Jobs: 3, Mines: mines, Play: standIn(1)})
	if got := study.Chosen(); math.Abs(got[0]-optimum[0]) > 8 || math.Abs(got[1]-optimum[1]) > 0.16 || math.Abs(got[2]-optimum[2]) > 1 {
		t.Errorf("chose %v, want about %v; %s", got, optimum, study.Verdict())
	}
	if first := study.Trials[0]; first.Generation != 0 || !slices.Equal(first.Values, plan.Space.Start()) {
		t.Errorf("the first trial is %+v, not the start", first)
	}
	for _, g := range study.Games {
		held, fresh := slices.Contains(study.Split.HeldOut, g.Map), g.Seed > plan.Seeds
		if held != fresh && !slices.Equal(g.Values, plan.Space.Start()) {
			t.Fatalf("game %+v mixes training with the final", g)
		}
	}
}

func TestObjectiveIsTheMeanShareOfFrozenBests(t *testing.T) {
	plan, mines := standInPlan(4)
	play := func(_ context.Context, g *Game) error {
		g.Score = int(g.Values[0]) * 10 // 100 at the start
		return nil
	}
	known := results.Best{"0": 400, "1": 400, "2": 400, "3": 50}
	study := finish(t, Folder(t.TempDir()), plan, Options{Generations: 2, Mines: mines, Known: known, Play: play})
	if want := []int{400, 400, 400, 100}; !slices.Equal(study.Split.Best, want) {
		t.Fatalf("best known = %v, want %v", study.Split.Best, want)
	}
	a, b := study.Split.Best[study.Split.Training[0]], study.Split.Best[study.Split.Training[1]]
	for _, trial := range study.Trials {
		score := 10 * int(trial.Values[0])
		if want := (shareOf(score, a) + shareOf(score, b)) / 2; math.Abs(trial.Objective-want) > 1e-9 {
			t.Errorf("%+v, want objective %v", trial, want)
		}
	}
}

func TestShareIsBounded(t *testing.T) {
	for score, want := range map[int]float64{-900: -1, 0: 0, 40: 0.4, 100: 1, 200: 2, 1000: 8} {
		if got := shareOf(score, 100); math.Abs(got-want) > 1e-9 {
			t.Errorf("%d of 100 is a share of %v, want %v", score, got, want)
		}
	}
}

func TestOneHugeGainDoesNotHideAGainEverywhere(t *testing.T) {
	plan, mines := standInPlan(20)
	split, err := plan.split(mines, slices.Repeat([]int{1}, len(mines)))
	if err != nil {
		t.Fatal(err)
	}
	study := finish(t, Folder(t.TempDir()), plan, Options{Generations: 2, Mines: mines, Play: func(_ context.Context, g *Game) error {
		if g.Score, g.Bound = 1000, 2000; g.Map == split.HeldOut[0] {
			g.Score = 10
		}
		if g.Values[0] > plan.Space[0].Start {
			g.Score = 1500
		}
		return nil
	}})
	if !study.Improved() {
		t.Errorf("%s %+v", study.Verdict(), study.Result)
	}
}

func TestAVariableFinalistWithTheSameMeanGainsNothing(t *testing.T) {
	split := &Split{Best: []int{1000, 1000}, Mine: []int{0, 1}}
	gains := split.gainByMine([]Game{{Map: 0, Score: 1000}, {Map: 1, Score: 1000}}, []Game{{Map: 0, Score: 500}, {Map: 1, Score: 1500}})
	if gains[0] >= 0 || math.Abs(gains[0]+gains[1]) > 1e-9 {
		t.Errorf("got %v", gains)
	}
}

func TestLuckRarelyBeatsTheStart(t *testing.T) {
	const studies = 30
	flukes := 0
	for seed := range uint64(studies) {
		plan, mines := standInPlan(8)
		plan.Seed, plan.Space[0].Start = seed, float64(seed)
		study := finish(t, Folder(t.TempDir()), plan, Options{Generations: 2, Mines: mines, Play: standIn(0)})
		if study.Improved() {
			flukes++
		} else if !slices.Equal(study.Chosen(), plan.Space.Start()) || !strings.Contains(study.Verdict(), "start is kept") {
			t.Errorf("chose %v: %s", study.Chosen(), study.Verdict())
		}
	}
	if flukes > 2 {
		t.Errorf("%d of %d studies found a gain where the values do nothing", flukes, studies)
	}
}

func TestJudgeWidensForSeveralFinalists(t *testing.T) {
	// The mean is 3 standard errors above 0, and Student's t for 4 degrees of
	// freedom is 2.776 at 97.5% and 3.961 at 99.17%.
	sample := []float64{0, 0, 0, 0, 0}
	for i := range sample {
		sample[i] = float64(i-2) + 3*math.Sqrt(0.5)
	}
	if alone := judge(0, [][]float64{sample}); alone.Winner != 0 {
		t.Errorf("one finalist: %+v", alone)
	}
	three := judge(0, [][]float64{sample, sample, sample})
	if want := (3 - 3.961) * math.Sqrt(0.5); three.Winner != -1 || math.Abs(three.Gains[0].Low-want) > 1e-3 {
		t.Errorf("three finalists: %+v, want a low end of %.3f", three, want)
	}
}

// timeless returns a study's course without its clock.
func timeless(s *Study) Study {
	c := Study{Split: s.Split, Finalists: s.Finalists, Result: s.Result, Trials: slices.Clone(s.Trials), Games: slices.Clone(s.Games)}
	for i := range c.Trials {
		c.Trials[i].At = 0
	}
	for i := range c.Games {
		c.Games[i].At = 0
	}
	return c
}

func TestResumesFromAJournalCutAnywhere(t *testing.T) {
	plan, mines := standInPlan(4)
	folder, options := Folder(t.TempDir()), Options{Generations: 2, Mines: mines, Play: standIn(1)}
	whole := finish(t, folder, plan, options)
	text, err := os.ReadFile(folder.Path("s"))
	if err != nil {
		t.Fatal(err)
	}
	cuts := []int{len(text), len(text) - 1, len(text) - 2}
	for cut := bytes.IndexByte(text, '\n'); cut < len(text); cut += 293 {
		cuts = append(cuts, cut)
	}
	for _, cut := range cuts {
		if err := os.WriteFile(folder.Path("s"), text[:cut], 0o600); err != nil {
			t.Fatal(err)
		}
		before, err := folder.Load("s")
		if err != nil {
			t.Fatal(err)
		}
		played := 0
		options.Play = func(ctx context.Context, g *Game) error {
			played++
			return standIn(1)(ctx, g)
		}
		finish(t, folder, plan, options)
		after, err := folder.Load("s")
		if err != nil || !reflect.DeepEqual(timeless(after), timeless(whole)) || len(before.Games)+played != len(whole.Games) {
			t.Fatalf("cut at byte %d: %v; kept %d games and played %d, of %d", cut, err, len(before.Games), played, len(whole.Games))
		}
	}
}

func TestAnInterruptedGameIsNotRecorded(t *testing.T) {
	plan, mines := standInPlan(4)
	ctx, interrupt := context.WithCancel(t.Context())
	var started atomic.Int64
	study, err := sit(ctx, t, Folder(t.TempDir()), plan, Options{Jobs: 4, Mines: mines, Play: func(ctx context.Context, g *Game) error {
		if started.Add(1) <= 30 {
			return standIn(1)(ctx, g)
		}
		interrupt()
		return ctx.Err()
	}})
	if !errors.Is(err, context.Canceled) || len(study.Games) != 30 || study.Finalists != nil {
		t.Errorf("%v, with %d games and finalists %v", err, len(study.Games), study.Finalists)
	}
}

func TestBudgetCoversEverySittingAndTheFinal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		plan, mines := standInPlan(8)
		folder, options := Folder(t.TempDir()), Options{Budget: 5 * time.Second, Jobs: 2, Mines: mines}
		options.Play = func(ctx context.Context, g *Game) error {
			select {
			case <-ctx.Done():
				return ctx.Err()
			case <-time.After(999 * time.Millisecond):
				return standIn(1)(ctx, g)
			}
		}
		began := time.Now()
		if study, err := sit(t.Context(), t, folder, plan, options); !errors.Is(err, ErrNoTime) || !slices.Equal(study.Chosen(), plan.Space.Start()) {
			t.Fatalf("with too small a budget: %v", err)
		}
		options.Budget = 12 * time.Second
		if _, err := sit(t.Context(), t, folder, plan, options); !errors.Is(err, ErrNoTime) || !strings.Contains(err.Error(), "must be kept for the final") {
			t.Fatalf("with time left, but only for the final: %v", err)
		}
		options.Budget = 2 * time.Minute
		study := finish(t, folder, plan, options)
		if took := time.Since(began); study.Result == nil || (took-options.Budget).Abs() > 2*time.Second {
			t.Errorf("took %v of %v; result %v", took, options.Budget, study.Result)
		}
	})
}

func TestASmallSpaceEndsByItself(t *testing.T) {
	plan, mines := standInPlan(4)
	plan.Space = Space{{Name: "a", Min: 0, Max: 2, Start: 0}}
	study := finish(t, Folder(t.TempDir()), plan, Options{Mines: mines, Play: func(_ context.Context, g *Game) error {
		g.Score = 100 + int(g.Values[0])
		return nil
	}})
	if most := 3 * len(plan.Maps) * (plan.Seeds + plan.FinalSeeds); len(study.Games) > most || study.Chosen()[0] == 0 {
		t.Errorf("chose %v after %d games, of %d possible", study.Chosen(), len(study.Games), most)
	}
}
