package explain

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"
)

// maxLossEvents is how many events the missed lambdas make at most, for each cause.
const maxLossEvents = 30

// Event is a moment of a game, for a timeline.
type Event struct {
	Step int `json:"step"`
	// Kind is the Cause of some missed lambdas, "win lost", "death", "best stop" or "no gain".
	Kind string `json:"kind"`
	// Until, if set, is the last step of an event that lasts.
	Until int `json:"until,omitempty"`
	// Count is the number of lambdas, and X and Y are the place of the first.
	Count int `json:"count,omitempty"`
	X     int `json:"x,omitempty"`
	Y     int `json:"y,omitempty"`

	Proved bool   `json:"proved"`
	Text   string `json:"text"`
}

// Events returns the report's findings in order of time. Lambdas lost to one cause
// share an event if they went at one step or, where there are many, close together.
func (r *Report) Events() []Event {
	events := []Event{}
	if w := r.Win; w.State == Lost || w.State == Impossible {
		events = append(events, Event{Step: w.Step, Kind: "win lost", Proved: w.Proved, Text: w.Sentence()})
	}
	for _, cause := range Causes {
		losses := slices.DeleteFunc(slices.Clone(r.Missed), func(l Loss) bool { return l.Cause != cause })
		groups := groupLosses(losses, 1)
		if len(groups) > maxLossEvents {
			groups = groupLosses(losses, 1+r.Steps.Total/maxLossEvents)
		}
		for _, group := range groups {
			events = append(events, lossEvent(group))
		}
	}
	for _, s := range r.Steps.NoGain {
		events = append(events, Event{Step: s.First, Until: s.Last, Kind: "no gain", Proved: true,
			Text: fmt.Sprintf("No gain in the %s steps from %s to %s.", comma(s.Length()), comma(s.First), comma(s.Last))})
	}
	if stop := r.Steps.BestStop; stop != nil {
		events = append(events, Event{Step: stop.Step, Kind: "best stop", Proved: true, Text: r.StopSentence()})
	}
	if r.Death != nil {
		events = append(events, Event{Step: r.Steps.Total, Kind: "death", Proved: true,
			X: r.Death.X, Y: r.Death.Y, Text: r.Death.Sentence()})
	}
	slices.SortStableFunc(events, func(a, b Event) int { return a.Step - b.Step })
	return events
}

// groupLosses cuts losses, which are in order, into groups that each last under span steps.
func groupLosses(losses []Loss, span int) (groups [][]Loss) {
	for len(losses) > 0 {
		n := 1
		for n < len(losses) && losses[n].Step < losses[0].Step+span {
			n++
		}
		groups, losses = append(groups, losses[:n]), losses[n:]
	}
	return groups
}

func lossEvent(group []Loss) Event {
	first, last := group[0], group[len(group)-1]
	e := Event{Step: first.Step, Kind: string(first.Cause), Count: len(group), X: first.X, Y: first.Y,
		Proved: !slices.ContainsFunc(group, func(l Loss) bool { return !l.Proved })}
	subject, fate := fmt.Sprintf("The lambda at %s was", first.Coordinates()), first.fate()
	if len(group) > 1 {
		subject = fmt.Sprintf("%s lambdas, one of them at %s, were", comma(len(group)), first.Coordinates())
	}
	if last.Step > first.Step {
		e.Until, fate = last.Step, fmt.Sprintf("%s in steps %s to %s", first.Cause.inWords(), comma(first.Step), comma(last.Step))
	}
	sure := certainty(e.Proved)
	if !e.Proved && last.Step == 0 && first.Cause != Left {
		sure = notKnown
	}
	e.Text = fmt.Sprintf("%s %s (%s).", subject, fate, sure)
	return e
}

// Coordinates returns "x,y".
func (p Place) Coordinates() string { return fmt.Sprintf("%d,%d", p.X, p.Y) }

// fate returns words to follow "it was".
func (l Loss) fate() string {
	switch {
	case l.Cause == Left:
		return "left, though still in reach"
	case l.doubtful():
		return fmt.Sprintf("perhaps %s from the start", l.Cause.inWords())
	case l.Step == 0:
		return fmt.Sprintf("%s from the start", l.Cause.inWords())
	}
	return fmt.Sprintf("%s at step %s", l.Cause.inWords(), comma(l.Step))
}

// inWords returns the cause as it follows "the lambda was".
func (c Cause) inWords() string {
	if c == OutOfAir {
		return "lost for want of air"
	}
	return string(c)
}

// doubtful reports whether the loss is only estimated to date from the start. Then nothing
// in the game backs it up: the estimate may just not see how the mine's puzzle is solved.
func (l Loss) doubtful() bool { return l.Step == 0 && !l.Proved && l.Cause != Left }

const notKnown = "not known"

// Certainty returns "proved", "estimate" or "not known", and for the last two what is proved.
func (l Loss) Certainty() string {
	sure := certainty(l.Proved)
	if l.doubtful() {
		sure = notKnown
	}
	if l.ProvedBy > 0 {
		sure += "; proved lost by step " + comma(l.ProvedBy)
	}
	return sure
}

func certainty(proved bool) string {
	if proved {
		return "proved"
	}
	return "estimate"
}

// Sentence says what became of the win, and how sure that is.
func (w Win) Sentence() string {
	sure := certainty(w.Proved)
	if !w.Proved && w.Route != "" {
		sure += "; a win is known before that move, and none was found after it"
	}
	if !w.Proved && w.ProvedBy > 0 {
		sure += "; proved impossible by step " + comma(w.ProvedBy)
	}
	switch w.State {
	case Won:
		return "The route wins."
	case Possible:
		return fmt.Sprintf("A win was still possible when the route stopped (%s).", sure)
	case Impossible:
		return "A win was impossible from the start (proved)."
	case Unknown:
		if w.ProvedBy > 0 {
			return fmt.Sprintf("Whether a win was ever possible is not known; it is proved impossible by step %s.", comma(w.ProvedBy))
		}
		return "Whether a win was ever possible is not known."
	}
	return fmt.Sprintf("The win became impossible at step %s, with the move %s (%s).", comma(w.Step), w.Move, sure)
}

// Brief is Sentence in a few words, for a table.
func (w Win) Brief() string {
	switch w.State {
	case Won, Unknown:
		return string(w.State)
	case Lost:
		return fmt.Sprintf("lost at step %s (%s)", comma(w.Step), certainty(w.Proved))
	}
	return fmt.Sprintf("%s (%s)", w.State, certainty(w.Proved))
}

// Reason says what a win lacked first, or is empty if that is not known.
func (w Win) Reason() string {
	switch l := w.FirstLoss; {
	case l == nil:
		return ""
	case w.Lift && l.Place == Place{}:
		return "The mine has no lift."
	case w.Lift:
		return fmt.Sprintf("The lift at %s was %s (%s).", l.Coordinates(), l.fate(), l.Certainty())
	default:
		return fmt.Sprintf("The lambda at %s was %s (%s).", l.Coordinates(), l.fate(), l.Certainty())
	}
}

// StopSentence names the better place to have stopped, or is empty if there is none.
func (r *Report) StopSentence() string {
	stop := r.Steps.BestStop
	if stop == nil {
		return ""
	}
	when := "after step " + comma(stop.Step)
	if stop.Step == 0 {
		when = "at once"
	}
	return fmt.Sprintf("Stopping %s would have scored %s, which is %s more.", when, comma(stop.Score), comma(stop.Score-r.Score))
}

func comma(n int) string { return humanize.Comma(int64(n)) }
