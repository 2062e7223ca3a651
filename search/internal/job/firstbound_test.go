package job

import (
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/sim"
)

func TestAPanicInTheFirstBoundIsAnError(t *testing.T) {
	m := minetest.Parse(t, `R\L`, "", "Flooding 5")
	j := New(t.Context(), Config{Map: m, Workers: 1})
	j.start = new(sim.Game) // has no map
	j.ProveFromStart()
	if last := j.LastStep(); last != m.StepLimit() {
		t.Errorf("the last step is %d, want the limit", last)
	}
	if err := j.Close(); err == nil || !strings.Contains(err.Error(), "panicked") || !j.Done() {
		t.Errorf("Close returned %v, and Done %v", err, j.Done())
	}
}
