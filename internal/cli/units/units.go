// Package units reads the times and amounts of memory that people type, the
// same way in every command. It needs only the standard library, so that the
// bot can link it.
package units

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// ParseDuration reads a time such as 500ms or 1m30s. A bare number is seconds.
// Zero is allowed, and a negative time is not.
func ParseDuration(text string) (time.Duration, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	d, err := time.ParseDuration(text)
	if err != nil {
		d, err = time.ParseDuration(text + "s")
	}
	if err != nil || d < 0 {
		return 0, errors.New("want a duration such as 500ms, 5s or 2m")
	}
	return d, nil
}

// Duration is the value of a flag that ParseDuration reads.
type Duration time.Duration

// Set reads the flag.
func (d *Duration) Set(text string) error {
	parsed, err := ParseDuration(text)
	*d = Duration(parsed)
	return err
}

// String spells zero as "0", which help text then does not show as a default.
func (d Duration) String() string {
	if d == 0 {
		return "0"
	}
	return time.Duration(d).String()
}

// Type names the value in help text.
func (Duration) Type() string { return "duration" }

const maxSize = 1 << 50

var sizeUnits = map[string]float64{"": 1, "k": 1e3, "m": 1e6, "g": 1e9, "ki": 1 << 10, "mi": 1 << 20, "gi": 1 << 30}

// ParseSize reads an amount of memory. KB, MB and GB (or K, M and G) are powers
// of 1000; KiB, MiB and GiB are powers of 1024; a bare number is bytes.
func ParseSize(text string) (int64, error) {
	lower := strings.TrimSuffix(strings.ToLower(strings.TrimSpace(text)), "b")
	digits := strings.TrimRight(lower, "kmgi")
	n, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	n *= sizeUnits[lower[len(digits):]]
	if err != nil || math.IsNaN(n) || n < 1 || n > maxSize {
		return 0, fmt.Errorf("%q is not a size, such as 512MB or 1GB", text)
	}
	return int64(n), nil
}
