package bench

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/dustin/go-humanize"
)

func writeJSON(w io.Writer, v any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(v)
}

func number[T int | int64](n T) string { return humanize.Comma(int64(n)) }

func signed[T int | int64](n T) string {
	if n > 0 {
		return "+" + number(n)
	}
	return number(n)
}

func percent(share float64) string { return fmt.Sprintf("%.2f%%", 100*share) }

// count returns "1 case" or "2 cases".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return number(n) + " " + noun
}
