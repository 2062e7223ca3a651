package textio

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestReadAllDecodes(t *testing.T) {
	for raw, want := range map[string]string{
		"":                         "",
		"a\r\n\xff":                "a\r\n\xff",
		"\ufeffé":                  "é",
		"\xff\xfea\x00\xe9\x00":    "aé",
		"\xfe\xff\x00a\x00\xe9":    "aé",
		"\xff\xfe\x3d\xd8\x00\xde": "😀",
	} {
		if got, err := ReadAll(strings.NewReader(raw), 4); string(got) != want || err != nil {
			t.Errorf("%q: got %q, %v; want %q", raw, got, err, want)
		}
	}
}

func TestLines(t *testing.T) {
	long := strings.Repeat("x", 10_000)
	lines := NewLines(strings.NewReader("\ufeff a \r\n\n \n"+long+"\nc"), 1<<20)
	var got []string
	for lines.Scan() {
		got = append(got, fmt.Sprintf("%d %s %v", lines.Number(), lines.Bytes(), lines.Ended()))
	}
	if want := "1 a true,4 " + long + " true,5 c false"; strings.Join(got, ",") != want || lines.Err() != nil {
		t.Errorf("got %.20q, %v", got, lines.Err())
	}
}

// endless repeats one byte.
type endless byte

func (e endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(e)
	}
	return len(p), nil
}

func TestEndlessInputIsRefused(t *testing.T) {
	for input, want := range map[endless]string{0: "the line", '\n': "the blank space", ' ': "the blank space"} {
		lines := NewLines(input, 1<<20)
		if lines.Scan() || fmt.Sprint(lines.Err()) != want+" is larger than the limit of 1 MiB" {
			t.Errorf("lines of %q: %v", input, lines.Err())
		}
		if _, err := ReadAll(input, 1<<20); !errors.Is(err, ErrTooLarge) {
			t.Errorf("all of %q: %v", input, err)
		}
	}
}
