package units

import (
	"testing"
	"time"
)

func TestParseDuration(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"5": 5 * time.Second, "0.5": 500 * time.Millisecond, "2M": 2 * time.Minute, "1m30": 90 * time.Second,
		"": 0, "-1": 0, "soon": 0, "NaN": 0, "9999999999999": 0,
	} {
		if got, err := ParseDuration(text); got != want || (err == nil) != (want > 0) {
			t.Errorf("%q: got %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestParseSize(t *testing.T) {
	for text, want := range map[string]int64{
		"1GB": 1e9, "1g": 1e9, "512 MiB": 512 << 20, "1.5G": 15e8, "4096": 4096,
		"": 0, "-1G": 0, "lots": 0, "1mk": 0, "NaN": 0, "Inf": 0,
	} {
		if got, err := ParseSize(text); got != want || (err == nil) != (want > 0) {
			t.Errorf("%q: got %d, %v; want %d", text, got, err, want)
		}
	}
}
