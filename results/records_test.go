package results_test

import (
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/internal/testkit/testenv"
	"github.com/lambdalifter/lifter/maps"
	"github.com/lambdalifter/lifter/results"
	"github.com/lambdalifter/lifter/sim"
	"github.com/lambdalifter/lifter/sim/pattern"
)

func TestCommittedRoutesHoldEveryPublishedRecord(t *testing.T) {
	testenv.SkipIfShort(t)
	runs, _ := results.Store{Dir: "."}.Runs()
	routes := map[string][]results.Case{}
	for _, run := range runs {
		if run.Name == "official-10s" || run.Name == "full10-150s" {
			for _, c := range run.Cases {
				routes[c.Map] = append(routes[c.Map], c)
			}
		}
	}
	for _, official := range maps.Catalogue() {
		m, best := minetest.Shared(t, official.Set+"/"+official.Name), 0
		for _, c := range routes[official.Name] {
			route, _ := sim.ParseRoute(c.Route)
			if got := pattern.Play(m, route).Score(); got != c.Score {
				t.Errorf("%s, seed %d: the route scores %d, not %d", c.Map, c.Seed, got, c.Score)
			}
			best = max(best, c.Score)
		}
		if best < official.Record {
			t.Errorf("%s: %d is below the published %d", official.Name, best, official.Record)
		}
	}
}
