// Package show turns what the bench found into tables and sentences.
package show

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/dustin/go-humanize"

	"github.com/lambdalifter/lifter/internal/cli"
)

// JSON writes a value indented, with no escapes for HTML.
func JSON(w io.Writer, v any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(v)
}

// Number returns "1,234".
func Number[T int | int64](n T) string { return humanize.Comma(int64(n)) }

// Signed returns "+1,234", "0" or "-1,234".
func Signed[T int | int64](n T) string {
	if n > 0 {
		return "+" + Number(n)
	}
	return Number(n)
}

// Percent returns "12.50%".
func Percent(share float64) string { return fmt.Sprintf("%.2f%%", 100*share) }

// Count returns "1 case" or "2 cases".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Lines writes sentences, a line each.
func Lines(w io.Writer, lines []string) {
	for _, line := range lines {
		fmt.Fprintln(w, cli.Printable(line))
	}
}
