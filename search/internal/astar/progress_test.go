package astar

import (
	"math"
	"testing"
)

// lower runs passes whose total cost is known for each bound, down to a best score of 0.
func lower(bound int, cost func(bound int) int64, each func(p *progress, bound int)) (passes int) {
	for p := newProgress(bound); bound > 0; passes++ {
		bound = p.target(bound, 0)
		p.spent += cost(bound)
		p.finish(bound)
		each(&p, bound)
	}
	return passes
}

func TestTheForecastOfSteadyGrowthIsClose(t *testing.T) {
	cost := func(bound int) int64 { return int64(1e7 / math.Pow(1.6, float64(bound))) }
	var forecast, spent float64
	lower(21, cost, func(p *progress, bound int) {
		if spent = float64(p.spent); bound == 8 {
			forecast = p.forecast(bound)
		}
	})
	if math.Abs(forecast/spent-1) > 0.1 {
		t.Errorf("%.0f nodes were forecast, and %.0f spent", forecast, spent)
	}
}

func TestStridesLengthenWhereTheCostDoesNotGrow(t *testing.T) {
	for _, cost := range []int64{10, 100_000} {
		if passes := lower(1000, func(int) int64 { return cost }, func(*progress, int) {}); passes > 60 {
			t.Errorf("%d passes of %d nodes", passes, cost)
		}
	}
}
