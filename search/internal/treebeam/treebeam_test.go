package treebeam_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/search/internal/job/jobtest"
	"github.com/lambdalifter/lifter/search/internal/treebeam"
	"github.com/lambdalifter/lifter/sim"
)

type state = treebeam.State[struct{}]

// byScore ranks by the game's score, and tells all states apart.
type byScore struct{ game *sim.Game }

func (byScore) Guess(*state, sim.Pos) int32 { return math.MinInt32 }

func (r byScore) Rank(s *state) bool {
	s.Rank, s.Taken = int32(-r.game.Score()), uint32(r.game.Hash())
	return true
}

func loose(width int) treebeam.Limits {
	return treebeam.Limits{Width: width, PerCell: width, Variants: width, LateVariants: width, Twins: 1, Revisits: 1}
}

func TestAWideBeamFindsTheOptimum(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	var b treebeam.Beam[struct{}]
	for range 150 {
		m := minetest.Random(t, rng, 4, 3)
		g := sim.NewGame(m)
		if m.Settings().Flooding > 0 || m.Growing() {
			continue // waiting may pay there though no rock moves
		}
		b.Begin(g, jobtest.Meter(t, m), byScore{g}, loose(2000), state{})
		for b.Advance() {
		}
		b.End()
		route := b.AppendRoute(nil, b.Record)
		if want := minetest.Optimum(g); b.RecordScore != want || sim.Play(m, route).Score() != want {
			t.Fatalf("%s is said to score %d, and the optimum is %d on\n%s", route, b.RecordScore, want, m)
		}
	}
}

func TestLayersKeepToTheLimitsWhileTheTreeIsTrimmed(t *testing.T) {
	m := jobtest.Generate(t, "earth", 120, 120, 1)
	g := sim.NewGame(m)
	limits := loose(100)
	limits.PerCell = 20
	var b treebeam.Beam[struct{}]
	b.Begin(g, jobtest.Meter(t, m), byScore{g}, limits, state{})
	for depth := 1; depth <= 1500; depth++ {
		if !b.Advance() {
			t.Fatalf("the beam died out at depth %d", depth)
		}
		onCell := map[sim.Pos]int{}
		for _, s := range b.Layer() {
			if onCell[s.Robot]++; s.Rank < b.Leader().Rank {
				t.Fatalf("a state ranks %d, and the leader %d", s.Rank, b.Leader().Rank)
			}
		}
		if len(b.Layer()) > limits.Width || depth > 10 && len(onCell) < 2 {
			t.Fatalf("%d states on %d cells at depth %d", len(b.Layer()), len(onCell), depth)
		}
	}
	played := sim.Play(m, b.AppendRoute(nil, b.Leader().Node))
	if played.Robot() != b.Leader().Robot || played.Score() != int(-b.Leader().Rank) {
		t.Errorf("the leader's route scores %d, but it ranks %d", played.Score(), b.Leader().Rank)
	}
}
