package referee

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

const (
	// excerptEnd is how much of each end of a stream is kept.
	excerptEnd = 2 << 10
	// wholeEnd takes its place when all of standard error is asked for.
	wholeEnd = 16 << 20
	// panicBytes is how much is kept of a panic that starts between the ends.
	panicBytes = 1 << 10
	// maxLine is how much of a line is looked at.
	maxLine = 4 << 10
)

// Excerpt is a writer that keeps the start and the end of what it is given, by
// default 2 KiB of each.
type Excerpt struct {
	end        int // bytes to keep of each end, unless zero
	head, tail []byte
	total      int64
}

func (e *Excerpt) Write(data []byte) (int, error) {
	if e.end == 0 {
		e.end = excerptEnd
	}
	n := min(e.end-len(e.head), len(data))
	e.head, e.tail = append(e.head, data[:n]...), append(e.tail, data[n:]...)
	if len(e.tail) > 2*e.end {
		e.tail = slices.Delete(e.tail, 0, len(e.tail)-e.end)
	}
	e.total += int64(len(data))
	return len(data), nil
}

// join returns the two ends. If anything is missing between them, it says so
// there, and adds middle.
func (e *Excerpt) join(middle string) []byte {
	tail := e.tail[max(len(e.tail)-e.end, 0):]
	if len(e.head)+len(tail) == int(e.total) {
		return slices.Concat(e.head, tail)
	}
	gap := fmt.Sprintf("\n[... cut from %d bytes ...]\n", e.total)
	if middle != "" {
		gap += middle + "\n[...]\n"
	}
	return slices.Concat(e.head, []byte(gap), tail)
}

func (e *Excerpt) String() string { return strings.ToValidUTF8(string(e.join("")), "?") }

// stderrLog reads a bot's standard error as it is written, in bounded memory.
type stderrLog struct {
	excerpt   Excerpt
	whole     *Excerpt // nil unless asked for
	line      []byte   // the unfinished last line
	panicText string
	metrics   metricLog
}

func newStderrLog(keepWhole bool) *stderrLog {
	log := new(stderrLog)
	if keepWhole {
		log.whole = &Excerpt{end: wholeEnd}
	}
	return log
}

func (l *stderrLog) Write(data []byte) (int, error) {
	// A carriage return ends a line too, as it does for a progress bar.
	for part := range bytes.Lines(bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))) {
		l.line = append(l.line, part[:min(len(part), maxLine-len(l.line))]...)
		if part[len(part)-1] == '\n' {
			l.endLine()
		}
	}
	if l.whole != nil {
		_, _ = l.whole.Write(data)
	}
	return l.excerpt.Write(data)
}

func (l *stderrLog) endLine() {
	line := string(bytes.TrimPrefix(l.line, byteOrderMark))
	if l.panicText != "" || startsPanic(line) {
		l.panicText += line[:min(len(line), panicBytes-len(l.panicText))]
	}
	l.metrics.read(line, len(l.line) < maxLine)
	l.line = l.line[:0]
}

// finish adds what was read to the report.
func (l *stderrLog) finish(report *Report) {
	l.endLine()
	text := l.excerpt.join("")
	if firstLine, _, _ := strings.Cut(l.panicText, "\n"); !bytes.Contains(text, []byte(firstLine)) {
		text = l.excerpt.join(l.panicText)
	}
	report.Stderr, report.Metrics, report.BadMetric = strings.ToValidUTF8(string(text), "?"), l.metrics.values, l.metrics.refused
	if l.whole != nil {
		report.WholeStderr = l.whole.join("")
	}
}
