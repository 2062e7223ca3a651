package job

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/sim"
)

// relay has each worker improve on the best score that it can see, so that the
// result depends on every exchange between workers.
func relay(t *testing.T, slow int) string {
	j := New(t.Context(), Config{Map: minetest.Parse(t, "R"), Workers: 3, Seed: 1, Budget: 40 * meetEvery})
	err := j.Run(Unlimited, func(w *Worker) {
		for i := 0; w.Spend(1000); i++ {
			if w.ID == slow && i%50 == 0 {
				time.Sleep(time.Millisecond)
			}
			w.Offer(fmt.Sprint(w.ID), w.Best().Score+w.Rand.IntN(100), nil)
			if w.ID == 2 && i == 100 {
				return // the others must not wait for it
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(j.Best(), j.Nodes())
}

func TestABudgetMakesTimingIrrelevant(t *testing.T) {
	want := relay(t, -1)
	for slow := range 3 {
		if got := relay(t, slow); got != want {
			t.Errorf("with worker %d slowed: %s, want %s", slow, got, want)
		}
	}
}

func TestAPanicStopsTheOtherWorkers(t *testing.T) {
	for _, budget := range []int64{0, Unlimited} {
		j := New(t.Context(), Config{Map: minetest.Parse(t, "R"), Workers: 3, Budget: budget})
		err := j.Run(Unlimited, func(w *Worker) {
			if w.ID == 1 {
				w.Offer("test", 49, sim.Route("R"))
				panic("boom")
			}
			for w.Spend(1) {
				continue
			}
		})
		if !strings.Contains(fmt.Sprint(err), "worker 1 panicked: boom") || !j.Done() || j.Best().Score != 49 {
			t.Errorf("budget %d: %v, with %+v", budget, err, j.Best())
		}
	}
}

func TestReachingTheBoundEndsTheJob(t *testing.T) {
	j := New(t.Context(), Config{Map: minetest.Parse(t, "R"), Workers: 2})
	j.Prove(10)
	err := j.Run(Unlimited, func(w *Worker) {
		for w.Spend(1) {
			w.Offer("test", min(w.Best().Score+1, 10), nil)
		}
	})
	if err != nil || !j.Done() || j.Best().Score != 10 {
		t.Errorf("%v, with %+v", err, j.Best())
	}
}

// counters has two players count their rounds in turns, and offer the counts when they end.
func counters(t *testing.T, budget int64, slow int) (j *Job, rounds *[2][2]int) {
	ctx, cancel := context.WithCancel(t.Context())
	j, rounds = New(ctx, Config{Map: minetest.Parse(t, "R"), Workers: 2, Budget: budget}), new([2][2]int)
	var players [2]*Player
	for i := range players {
		players[i] = j.NewPlayer(uint32(i), func(own *Job) Strategy {
			return own.Tasks(2, func(m *Meter) {
				w := m.Worker
				for w.Spend(checkEvery) {
					if rounds[i][w.ID]++; w.ID == slow {
						time.Sleep(10 * time.Microsecond)
					}
				}
				w.Offer("task", rounds[i][w.ID], nil)
			})
		})
	}
	for turn := range 6 {
		p, nodes := players[turn%2], int64((1+turn%2)*20*checkEvery)
		before := p.Nodes()
		if err := p.Play(nodes); err != nil || p.Nodes()-before < nodes || p.Nodes()-before > nodes+2*checkEvery {
			t.Fatalf("a turn of %d nodes took %d; error %v", nodes, p.Nodes()-before, err)
		}
	}
	cancel()
	for _, p := range players {
		if err := p.Play(0); !errors.Is(err, ErrExhausted) {
			t.Fatalf("the last turn ended with %v", err)
		}
	}
	return j, rounds
}

func TestPlayersGoOnWhereTheirTurnsEndedAndMayOfferAtTheEnd(t *testing.T) {
	for slow := range 2 {
		if j, rounds := counters(t, Unlimited, slow); *rounds != [2][2]int{{29, 29}, {59, 59}} || j.Best().Score != 59 {
			t.Errorf("under a budget: rounds %v, best %d", *rounds, j.Best().Score)
		}
		if j, rounds := counters(t, 0, slow); j.Best().Score != max(rounds[1][0], rounds[1][1], rounds[0][0], rounds[0][1]) {
			t.Errorf("on the clock: rounds %v, best %d", *rounds, j.Best().Score)
		}
	}
}

func TestPlayersShareOneBudget(t *testing.T) {
	const budget = 100 * checkEvery
	j := New(t.Context(), Config{Map: minetest.Parse(t, "R"), Workers: 2, Budget: budget})
	spend := func(own *Job) Strategy {
		return own.Tasks(2, func(m *Meter) {
			for m.Worker.Spend(1) {
				continue
			}
		})
	}
	first, second := j.NewPlayer(0, spend), j.NewPlayer(1, spend)
	if err := errors.Join(first.Play(budget/10), second.Play(budget/2)); err != nil {
		t.Fatal(err)
	}
	if a, b := first.Play(budget), second.Play(budget); !errors.Is(a, ErrExhausted) || !errors.Is(b, ErrExhausted) || j.TotalNodes() != budget {
		t.Errorf("ended with %v and %v after %d nodes of %d", a, b, j.TotalNodes(), budget)
	}
}

func TestAPlayersPanicIsAnErrorWithItsStack(t *testing.T) {
	j := New(t.Context(), Config{Map: minetest.Parse(t, "R"), Workers: 1})
	err := j.NewPlayer(0, func(*Job) Strategy { panic("no way") }).Play(1)
	if err == nil || !strings.Contains(err.Error(), "no way") || !strings.Contains(err.Error(), t.Name()) || !j.Done() {
		t.Errorf("got %v", err)
	}
}
