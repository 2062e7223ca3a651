package report

import (
	"fmt"
	"math"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

// whole writes a score, or a mean of scores, to the nearest point.
func whole[N int | int64 | float64](score N) string {
	return humanize.Comma(int64(math.Round(float64(score))))
}

// signed writes a change of score. A small one keeps a decimal, so that a mean
// that has moved never reads as 0.
func signed(change float64) string {
	switch {
	case change == 0:
		return "0"
	case math.Abs(change) < 10 && change != math.Round(change):
		return fmt.Sprintf("%+.1f", change)
	case change > 0:
		return "+" + whole(change)
	}
	return whole(change)
}

// share writes a share of best known. It rounds down, so that only the best
// known score reads as 100%.
func share(fraction float64) string {
	if fraction == 1 {
		return "100%"
	}
	return fmt.Sprintf("%.1f%%", math.Floor(fraction*1000+1e-9)/10)
}

// relative writes a relative difference. One that is not 0 keeps its sign, however small.
func relative(fraction float64) string {
	if fraction == 0 {
		return "0%"
	}
	return fmt.Sprintf("%+.1f%%", 100*fraction)
}

func plural(n int, noun string) string { return whole(n) + " " + english.PluralWord(n, noun, "") }

func date(t time.Time) string { return t.UTC().Format("2006-01-02 15:04") }

// shorten cuts a name to a length in characters, keeping both ends.
func shorten(name string, length int) string {
	letters := []rune(name)
	if len(letters) <= length {
		return name
	}
	return string(letters[:length/2-1]) + "…" + string(letters[len(letters)-length/2:])
}
