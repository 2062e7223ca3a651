package job

import (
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

func TestATaskGoesOnWhereItsTurnEndedAndMayOfferAtTheClose(t *testing.T) {
	j := New(t.Context(), Config{Map: minetest.Parse(t, "R"), Workers: 2, Budget: Unlimited})
	var rounds [2]int
	tasks := j.Tasks(2, func(m *Meter) {
		for m.Tick(checkEvery * ticksPerNode); m.Going(); m.Tick(checkEvery * ticksPerNode) {
			rounds[m.Worker.ID]++
		}
		m.Worker.Offer("task", rounds[m.Worker.ID], nil)
	})
	for range 3 {
		if err := tasks.Run(20 * checkEvery); err != nil {
			t.Fatal(err)
		}
	}
	if err := j.Close(); err != nil || rounds != [2]int{29, 29} || j.Best().Score != 29 {
		t.Errorf("rounds %v, best %d, error %v", rounds, j.Best().Score, err)
	}
}

func TestATasksPanicIsAnErrorWithItsStack(t *testing.T) {
	j := New(t.Context(), Config{Map: minetest.Parse(t, "R"), Workers: 1})
	err := j.Tasks(1, func(*Meter) { panic("no way") }).Run(1)
	if err == nil || !strings.Contains(err.Error(), "no way") || !strings.Contains(err.Error(), t.Name()) {
		t.Errorf("got %v", err)
	}
}
