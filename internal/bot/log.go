package bot

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/lambdalifter/lifter/search"
)

// Summary is what the last two lines say that -v prints.
type Summary struct {
	Score, Bound int
	Optimal      bool
	Nodes        int64
	Played       []search.Work
}

const (
	summaryFormat = "result: score %d, bound %d, optimal %t, %d states"
	playedLabel   = "states by strategy:"
)

// ParseSummary finds the summary in what a bot run with -v wrote on standard error.
func ParseSummary(stderr string) (Summary, bool) {
	var s Summary
	lines := strings.Split("\n"+strings.TrimSpace(stderr), "\n")
	_, err := fmt.Sscanf(lines[len(lines)-1], summaryFormat, &s.Score, &s.Bound, &s.Optimal, &s.Nodes)
	if list, ok := strings.CutPrefix(lines[len(lines)-2], playedLabel); ok {
		for part := range strings.SplitSeq(list, ",") {
			var w search.Work
			if _, err := fmt.Sscan(part, &w.Strategy, &w.Nodes); err == nil {
				s.Played = append(s.Played, w)
			}
		}
	}
	return s, err == nil
}

// Strategies lists those that played, in the form that --strategy takes.
func (s Summary) Strategies() string {
	var names []string
	for _, w := range s.Played {
		names = append(names, string(w.Strategy))
	}
	return strings.Join(names, ",")
}

// log is standard error. It can be closed, since the bot may answer while a
// slow search is still running.
type log struct {
	mu    sync.Mutex
	w     io.Writer
	start time.Time
}

func (l *log) printf(format string, args ...any) {
	l.mu.Lock()
	defer l.mu.Unlock()
	fmt.Fprintf(l.w, format, args...)
}

func (l *log) close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.w = io.Discard
}

func (l *log) improvement(i search.Improvement) {
	elapsed := time.Since(l.start).Seconds()
	l.printf("%8.3fs  score %d in %d steps by %s, %.0f states/s\n",
		elapsed, i.Score, len(i.Route), i.Source, float64(i.Nodes)/elapsed)
}

func (l *log) summary(s Summary) {
	var parts []string
	for _, w := range s.Played {
		parts = append(parts, fmt.Sprint(" ", w.Strategy, " ", w.Nodes))
	}
	if parts != nil {
		l.printf("%s%s\n", playedLabel, strings.Join(parts, ","))
	}
	elapsed := time.Since(l.start).Seconds()
	l.printf(summaryFormat+" in %.3fs, %.0f states/s\n",
		s.Score, s.Bound, s.Optimal, s.Nodes, elapsed, float64(s.Nodes)/elapsed)
}
