package bot

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/lambdalifter/lifter/search"
)

// Summary is the last line that -v prints.
type Summary struct {
	Score, Bound int
	Optimal      bool
	Nodes        int64
}

const summaryFormat = "result: score %d, bound %d, optimal %t, %d states"

// ParseSummary finds the summary in what a bot run with -v wrote on standard error.
func ParseSummary(stderr string) (Summary, bool) {
	var s Summary
	stderr = strings.TrimSpace(stderr)
	last := stderr[strings.LastIndexByte(stderr, '\n')+1:]
	_, err := fmt.Sscanf(last, summaryFormat, &s.Score, &s.Bound, &s.Optimal, &s.Nodes)
	return s, err == nil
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
	elapsed := time.Since(l.start).Seconds()
	l.printf(summaryFormat+" in %.3fs, %.0f states/s\n",
		s.Score, s.Bound, s.Optimal, s.Nodes, elapsed, float64(s.Nodes)/elapsed)
}
