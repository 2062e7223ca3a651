package referee

import (
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"
)

// Suspension is why a bot did not have the time that the clock shows.
type Suspension string

// The suspensions.
const (
	// JobSuspended means that the referee stood still too.
	JobSuspended Suspension = "the job was suspended"
	// BotStopped means that only a process of the bot did, which may be its own doing.
	BotStopped Suspension = "the bot was stopped by a signal"
)

const (
	// The referee looks at least twice a second. It takes a longer gap than this,
	// and than a share of the time limit, for a suspension and not for load.
	minGap       = 1500 * time.Millisecond
	gapsPerLimit = 20
)

// suspensionWatch has three signs to go by: SIGCONT, which ends any stop by a
// signal; a gap in the wall clock, which is all that a sleeping laptop or a
// frozen container leaves; and the state of the bot's processes.
type suspensionWatch struct {
	continued   chan os.Signal
	lastLook    time.Time
	maxGap      time.Duration
	ignoreStops bool
	found       Suspension
}

func watchSuspension(m Match) *suspensionWatch {
	w := &suspensionWatch{continued: make(chan os.Signal, 1), lastLook: wallClock(), maxGap: max(minGap, m.Time/gapsPerLimit), ignoreStops: m.IgnoreStops}
	signal.Notify(w.continued, syscall.SIGCONT)
	return w
}

// wallClock drops the monotonic reading, which stands still while a machine sleeps.
func wallClock() time.Time { return time.Now().Round(0) }

// resumed reports whether there was a suspension that is now over.
func (w *suspensionWatch) resumed(now time.Time, processes []process) bool {
	stopped := !w.ignoreStops && slices.ContainsFunc(processes, func(p process) bool { return p.stopped })
	if len(w.continued) > 0 || now.Sub(w.lastLook) > w.maxGap {
		w.found = JobSuspended
	} else if stopped && w.found == "" {
		w.found = BotStopped
	}
	w.lastLook = now
	return w.found == JobSuspended || w.found == BotStopped && !stopped
}

// end returns the suspension, or "" if there was none.
func (w *suspensionWatch) end() Suspension {
	signal.Stop(w.continued) // this waits for a signal that is on its way
	w.resumed(wallClock(), nil)
	return w.found
}
