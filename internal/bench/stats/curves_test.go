package stats

import (
	"fmt"
	"slices"
	"testing"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/results"
)

func TestCurvesTakeEachBotsLatestRunAtEachBudget(t *testing.T) {
	play := func(name, bot string, seconds float64, nodes int64, scores ...int) *results.Run {
		run := oneSeed(name, scores...)
		run.Bot.Command, run.Budget = bot, results.Budget{Seconds: seconds, Nodes: nodes}
		return run
	}
	runs := []*results.Run{
		play("a", "x", 1, 0, 9, 9, 9), play("b", "x", 10, 0, 3, 3, 3), play("c", "x", 1, 0, 2, 2, 2),
		play("d", "y", 0.1, 0, 1, 1, 1, 50), play("e", "y", 1, 0, 4, 4, 4, 50),
		play("f", "x", 10, 0, 7), play("g", "once", 1, 0, 5, 5, 5),
		play("h", "x", 150, 2000, 6), play("i", "x", 5, 1000, 5),
	}
	var got []string
	for _, curves := range FindCurves(runs, nil) {
		for _, curve := range curves.Bots {
			for i, point := range curve.Points {
				if point != nil {
					got = append(got, fmt.Sprintf("%s %s %d", curve.Bot, curves.Unit.Format(curves.Budgets[i]), point.Total))
				}
			}
		}
	}
	if want := []string{"y 100ms 3", "y 1s 12", "x 1s 6", "x 10s 9", "x 1,000 nodes 5", "x 2,000 nodes 6"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestOnlyTheSameBotsShareAName(t *testing.T) {
	weights := func(changed, by int) map[string]int {
		values := make(map[string]int)
		for _, param := range heuristic.Table()[:changed] {
			values[param.Name] = param.Default + by
		}
		return values
	}
	var runs []*results.Run
	for _, bot := range []results.Bot{
		{Strategy: "beam"}, {Strategy: "beam"}, {Strategy: "beam", Workers: 2}, {Strategy: "beam", Weights: map[string]int{"retired": 1}},
		{Strategy: "beam", Weights: weights(1, 1)}, {Strategy: "beam", Weights: weights(9, 1)}, {Strategy: "beam", Weights: weights(9, 2)},
		{Command: "./bot", Hash: "aaaaaaaaaa"}, {Command: "./bot", Hash: "bbbbbbbbbb"},
	} {
		runs = append(runs, &results.Run{Header: results.Header{Bot: bot}})
	}
	names, distinct := BotNames(runs), make(map[string]bool)
	for _, name := range names {
		distinct[name] = true
	}
	first := heuristic.Table()[0]
	if len(distinct) != len(runs)-1 || !distinct["./bot, build aaaaaaa"] || !distinct[fmt.Sprintf("built-in, beam, %s=%d", first.Name, first.Default+1)] {
		t.Errorf("the names are %v", distinct)
	}
}
