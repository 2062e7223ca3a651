package referee

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"
)

// skippedShown is how many bytes of the skipped output are kept.
const skippedShown = 60

var byteOrderMark = []byte("\uFEFF")

// routeFilter keeps the letters of a route up to a limit, and notes what it skips
// on the way.
type routeFilter struct {
	letters []byte
	limit   int
	skipped int    // visible characters
	sample  []byte // the first of them, with the spaces between
}

func (f *routeFilter) Write(data []byte) (int, error) {
	for _, b := range bytes.TrimPrefix(data, byteOrderMark) {
		if len(f.letters) >= f.limit {
			break
		}
		switch b {
		case 'L', 'R', 'U', 'D', 'W', 'S', 'A':
			f.letters = append(f.letters, b)
			continue
		}
		if utf8.RuneStart(b) && !unicode.IsSpace(rune(b)) {
			f.skipped++
		}
		if f.skipped > 0 && len(f.sample) < skippedShown {
			f.sample = append(f.sample, b)
		}
	}
	return len(data), nil
}

func (f *routeFilter) skippedText() string {
	return strings.TrimSpace(strings.ToValidUTF8(string(f.sample), "?"))
}
