package referee

import (
	"fmt"
	"io"
	"maps"
	"math"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"
)

// readStderr returns what is reported of a standard error that comes from r.
func readStderr(r io.Reader) (report Report) {
	log := newStderrLog(true)
	_, _ = io.Copy(log, r)
	log.finish(&report)
	return report
}

func TestBothEndsOfStderrAreKept(t *testing.T) {
	report := play(t, match("{ echo first words; yes noise | head -c 600000; echo last words; } >&2", never, never))
	if text := report.Stderr; len(text) > 3*excerptEnd || !strings.HasPrefix(text, "first words\n") || Cause(text) != "last words" {
		t.Errorf("kept %q", text)
	}
	report = play(t, match("trap '' INT; exec yes >&2", soon, 0))
	if report.Ending != Killed || len(report.Stderr) > 3*excerptEnd || report.WholeStderr != nil {
		t.Errorf("a bot that prints without end: %s with %d bytes", report.Ending, len(report.Stderr))
	}
}

func TestAPanicBetweenTheEndsIsKept(t *testing.T) {
	text := strings.Repeat("log\n", 5000) + "panic: index out of range\n" + strings.Repeat("frame\n", 5000)
	report := readStderr(strings.NewReader(text))
	if Cause(report.Stderr) != "panic: index out of range" || string(report.WholeStderr) != text {
		t.Errorf("kept %q, and %d bytes in all", report.Stderr, len(report.WholeStderr))
	}
}

func TestMetrics(t *testing.T) {
	type values = map[string]float64
	for _, c := range []struct {
		text    string
		want    values
		refused string
	}{
		{"metric depth=12 nodes=3e6\nmetric depth=-0.5", values{"depth": -0.5, "nodes": 3e6}, ""},
		{"\uFEFF  METRIC\tDepth = 010 \r\n", values{"depth": 10}, ""},
		{"50%\rmetric a=1\r60%\r", values{"a": 1}, ""},
		{"geometric a=1\nno metric here\nmetric\n", nil, ""},
		{"12:00:01 [info] metric a=1\nINFO:root:metric b=2\n\x1b[1;32mmetric\x1b[0m c=3\x1b[0m\n", values{"a": 1, "b": 2, "c": 3}, ""},
		{"metrics: a=1", nil, "metrics: a=1"},
		{`{"msg":"metric a=1"}`, nil, `{"msg":"metric a=1"}`},
		{"metric a=1 b=NaN\nmetric c=2\nmetric d\n", values{"c": 2}, "metric a=1 b=NaN"},
		{"metric a=1,000", nil, "metric a=1,000"},
		{"metric a=12ms", nil, "metric a=12ms"},
		{"metric a=1e999", nil, "metric a=1e999"},
	} {
		report := readStderr(iotest.OneByteReader(strings.NewReader(c.text)))
		if !maps.Equal(report.Metrics, c.want) || report.BadMetric != c.refused {
			t.Errorf("%q: got %v, refusing %q", c.text, report.Metrics, report.BadMetric)
		}
	}
}

func TestMetricsAreBounded(t *testing.T) {
	var text strings.Builder
	for i := range MaxMetrics + 1 {
		fmt.Fprintf(&text, "metric m%d=1\n", i)
	}
	if report := readStderr(strings.NewReader(text.String())); len(report.Metrics) != MaxMetrics || report.BadMetric == "" {
		t.Errorf("kept %d, refusing %q", len(report.Metrics), report.BadMetric)
	}
	if report := readStderr(strings.NewReader("metric a=0." + strings.Repeat("0", maxLine) + "1")); report.Metrics != nil || report.BadMetric == "" {
		t.Errorf("read %v from the start of a long line", report.Metrics)
	}
}

func FuzzStderr(f *testing.F) {
	f.Add("log\nmetric a=1 b=-2e3\npanic: \xff")
	f.Fuzz(func(t *testing.T, text string) {
		report := readStderr(strings.NewReader(text))
		if !utf8.ValidString(report.Stderr) || len(report.Stderr) > 3*excerptEnd || string(report.WholeStderr) != text {
			t.Errorf("kept %q", report.Stderr)
		}
		for name, value := range report.Metrics {
			if math.IsNaN(value) || math.IsInf(value, 0) {
				t.Errorf("%s is %v", name, value)
			}
		}
	})
}
