package tune

import (
	"bytes"
	"context"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// trainingGames counts the games of candidates, without the survey and the final.
func trainingGames(s *Study) (n int) {
	for _, g := range s.Games {
		if g.Seed <= s.Seeds && !slices.Equal(g.Values, s.Space.Start()) {
			n++
		}
	}
	return n
}

func TestStoppingSavesGamesAndGainsAsMuch(t *testing.T) {
	plan, mines := standInPlan(30)
	whole := finish(t, Folder(t.TempDir()), plan, Options{Generations: 8, PlayAll: true, Mines: mines, Play: standIn(1)})
	raced := finish(t, Folder(t.TempDir()), plan, Options{Generations: 8, Mines: mines, Play: standIn(1)})
	if got, want := raced.Result.Gains[0].Mean, whole.Result.Gains[0].Mean; !raced.Improved() || got < 0.9*want {
		t.Errorf("gained %.3f, and %.3f with nobody stopped", got, want)
	}
	if trainingGames(raced) > trainingGames(whole)*6/10 || raced.Stops() == "" || whole.Stops() != "" {
		t.Errorf("%d training games (%s), and %d with nobody stopped (%s)", trainingGames(raced), raced.Stops(), trainingGames(whole), whole.Stops())
	}
}

func TestOnlyThoseBehindAreStopped(t *testing.T) {
	leader := []float64{1, 0.5, 0.9, 0.7, 1, 0.6}
	entrants := []*entrant{
		{index: 0, shares: []float64{0.9, 0.4, 0.8, 0.5, 0.9, 0.5}}, // a little worse everywhere
		{index: 1, shares: leader},
		{index: 2, shares: leader},
		{index: 3, shares: []float64{1, 0.6, 0, 0.8, 1, 0.6}}, // worse in all, by one game
	}
	staying := func(entrants []*entrant) (indices []int) {
		for _, e := range stayInRace(entrants) {
			indices = append(indices, e.index)
		}
		return indices
	}
	if got := staying(entrants); !slices.Equal(got, []int{1, 2, 3}) {
		t.Errorf("%v play on", got)
	}
	if got := staying(entrants[:2]); !slices.Equal(got, []int{1, 0}) {
		t.Errorf("of the last two, %v play on", got)
	}
}

func TestAStoppedCandidateIsNotFlatteredByEasyGames(t *testing.T) {
	trials := trialsOf(1, []*entrant{{index: 0, shares: []float64{0.9}}, {index: 1, shares: []float64{1, 0.2}}}, 2)
	if first := trials[0]; first.StoppedAfter != 1 || math.Abs(first.Objective-0.5) > 1e-9 || trials[1].Stopped() {
		t.Errorf("%+v", trials)
	}
	trials[0].Objective = 2
	if leader := (&Study{Trials: trials}).Leader(); leader.Stopped() {
		t.Errorf("the leader is %+v", leader)
	}
}

func TestARaceIsTheSameWithAnyJobsAndAfterAnyCut(t *testing.T) {
	plan, mines := standInPlan(12)
	folder, options := Folder(t.TempDir()), Options{Generations: 2, Mines: mines, Play: standIn(1)}
	whole := finish(t, folder, plan, options)
	text, err := os.ReadFile(folder.Path("s"))
	if err != nil || whole.Stops() == "" {
		t.Fatal(err, whole.Trials)
	}
	options.Jobs = 4
	for cut := bytes.IndexByte(text, '\n'); cut < len(text); cut += 997 {
		if err := os.WriteFile(folder.Path("s"), text[:cut], 0o600); err != nil {
			t.Fatal(err)
		}
		again := finish(t, folder, plan, options)
		if !reflect.DeepEqual(timeless(again).Trials, timeless(whole).Trials) || len(again.Games) != len(whole.Games) {
			t.Fatalf("cut at byte %d: %d games, of %d", cut, len(again.Games), len(whole.Games))
		}
	}
}

// Another seed in the header stands for a release whose optimiser draws other candidates.
func TestResumesFromCandidatesThatItWouldNotDraw(t *testing.T) {
	plan, mines := standInPlan(8)
	folder, options := Folder(t.TempDir()), Options{Generations: 10, Mines: mines, Play: standIn(1)}
	before := finish(t, folder, plan, options)
	text, err := os.ReadFile(folder.Path("s"))
	if err != nil {
		t.Fatal(err)
	}
	unfinished, _, _ := strings.Cut(strings.Replace(string(text), `"seed":1}`, `"seed":2}`, 1), `{"finalists"`)
	if err := os.WriteFile(folder.Path("s"), []byte(unfinished), 0o600); err != nil {
		t.Fatal(err)
	}
	options.Generations++
	after := finish(t, folder, plan, options)
	if after.Seed != 2 || trainingGames(after)-trainingGames(before) > populationFor(3)*len(after.Split.Training)*plan.Seeds {
		t.Errorf("seed %d: one more generation took the games from %d to %d", after.Seed, trainingGames(before), trainingGames(after))
	}
	if centre := after.Finalists[0].Values; math.Abs(centre[0]-optimum[0]) > 15 {
		t.Errorf("the centre is %v, so the search began again", centre)
	}
}

func TestFindsAChoiceAndAnOrderOfMagnitude(t *testing.T) {
	plan, mines := standInPlan(8)
	plan.Space = mustParse(t, "mode a|b|c|d|e|f\nrate 1e-8 100 1 log")
	study := finish(t, Folder(t.TempDir()), plan, Options{Generations: 25, Mines: mines, Play: func(_ context.Context, g *Game) error {
		g.Score = []int{1000, 900, 800, 900, 1300, 800}[int(g.Values[0])] - int(50*math.Abs(math.Log10(g.Values[1]/3e-6)))
		return nil
	}})
	if got := study.Chosen(); study.Best()["mode"] != "e" || got[1] < 2e-6 || got[1] > 4e-6 {
		t.Errorf("chose %v", study.Best())
	}
}
