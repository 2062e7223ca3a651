package arena

import (
	"strconv"

	"github.com/lambdalifter/lifter/results"
)

// scoreMetric is the name under which a bot reports the score that it expects.
const scoreMetric = "score"

// ReportedScore returns the number that a bot gave with "metric score=N", if any.
func ReportedScore(c results.Case) (score string, reported bool) {
	value, reported := c.Metrics.Values()[scoreMetric]
	if value == 0 {
		return "0", reported // and not "-0"
	}
	return strconv.FormatFloat(value, 'f', -1, 64), reported
}

// Misreported reports whether a bot's route counts, and does not get the score that the bot gave.
func Misreported(c results.Case) bool {
	score, reported := ReportedScore(c)
	return reported && c.Route != "" && !c.Outcome.Failed() && score != strconv.Itoa(c.Score)
}
