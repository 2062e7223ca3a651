package referee

import (
	"regexp"
	"strconv"
	"strings"
)

// MaxMetrics is how many names a bot may report in one case.
const MaxMetrics = 64

var (
	metricWord = regexp.MustCompile(`^(?i:metric)[ \t]`)
	// loggedMetric finds the word after a logger's prefix, or nearly right, if a pair follows.
	loggedMetric = regexp.MustCompile(`(?i)(?:^|[^\pL\pN_])(metric)s?:?[ \t]+[\pL_][\pL\pN_./-]*\s*=`)
	escapeCode   = regexp.MustCompile(`\x1b(\[[0-?]*[ -/]*[@-~]|\(B)`)
	metricPair   = regexp.MustCompile(`^\s+([\pL_][\pL\pN_./-]{0,63})\s*=\s*([-+.\deE]+)`)
)

// metricLog gathers a bot's own numbers from lines such as "metric depth=12 nodes=3e6".
// A logger may colour the line and put a prefix before it.
// A later value replaces an earlier one of the same name.
type metricLog struct {
	values  map[string]float64
	refused string // the first such line that was not kept in full
}

// read looks at a line of standard error, or at the start of one that is too long.
func (m *metricLog) read(line string, whole bool) {
	if !strings.Contains(strings.ToLower(line), "metric") {
		return
	}
	line = strings.TrimSpace(escapeCode.ReplaceAllString(line, ""))
	end := len("metric")
	if at := loggedMetric.FindStringSubmatchIndex(line); at != nil {
		end = at[3]
	} else if !metricWord.MatchString(line) {
		return
	}
	if kept := whole && m.add(line[end:]); !kept && m.refused == "" {
		m.refused = line
	}
}

// add takes all of a line's NAME=NUMBER pairs, or none if one is malformed. It
// reports whether every pair was kept.
func (m *metricLog) add(pairs string) bool {
	var names []string
	var values []float64
	for pairs != "" {
		pair := metricPair.FindStringSubmatch(pairs)
		if pair == nil {
			return false
		}
		value, err := strconv.ParseFloat(pair[2], 64)
		if err != nil {
			return false
		}
		names, values, pairs = append(names, strings.ToLower(pair[1])), append(values, value), pairs[len(pair[0]):]
	}
	if m.values == nil {
		m.values = make(map[string]float64)
	}
	allKept := true
	for i, name := range names {
		if _, known := m.values[name]; known || len(m.values) < MaxMetrics {
			m.values[name] = values[i]
		} else {
			allKept = false
		}
	}
	return allKept
}
