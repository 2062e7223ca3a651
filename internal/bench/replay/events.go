package replay

import (
	"context"

	"github.com/lambdalifter/lifter/internal/bench/explain"
	"github.com/lambdalifter/lifter/sim"
)

// Event is a moment on the page's timeline.
type Event struct {
	Step int    `json:"step"`
	Cell int    `json:"cell"`
	Kind string `json:"kind"` // the class of its mark in page.css
	Text string `json:"text"`
}

// eventKinds gives the marks of the events that are not about missed lambdas.
var eventKinds = map[string]string{"win lost": "fatal", "death": "death", "best stop": "stop", "no gain": "idle"}

// Explain fills in the tape's Events. One that has no place of its own is shown
// at the robot.
func (t *Tape) Explain(ctx context.Context, options explain.Options) error {
	report, err := explain.Route(ctx, t.mine, sim.Route(t.moves), options)
	if err != nil {
		return err
	}
	t.Events = nil
	for _, found := range report.Events() {
		event := Event{Step: found.Step, Cell: t.gauges[min(found.Step, t.Steps())].robot, Kind: "lost", Text: found.Text}
		if kind, ok := eventKinds[found.Kind]; ok {
			event.Kind = kind
		}
		if found.X > 0 {
			event.Cell = t.cell(t.mine.Pos(found.X, found.Y))
		}
		t.Events = append(t.Events, event)
	}
	return nil
}
