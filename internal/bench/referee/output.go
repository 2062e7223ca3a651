package referee

import "strings"

// routeFilter keeps the letters of a route up to a limit, and drops the rest.
type routeFilter struct {
	letters []byte
	limit   int
}

func (f *routeFilter) Write(data []byte) (int, error) {
	for _, b := range data {
		if len(f.letters) >= f.limit {
			break
		}
		switch b {
		case 'L', 'R', 'U', 'D', 'W', 'S', 'A':
			f.letters = append(f.letters, b)
		}
	}
	return len(data), nil
}

const tailBytes = 2048

// Tail is a writer that keeps only the last 2 KiB.
type Tail struct {
	data []byte
}

func (t *Tail) Write(data []byte) (int, error) {
	t.data = append(t.data, data[max(len(data)-tailBytes, 0):]...)
	if extra := len(t.data) - tailBytes; extra > 0 {
		t.data = t.data[:copy(t.data, t.data[extra:])]
	}
	return len(data), nil
}

func (t *Tail) String() string { return strings.ToValidUTF8(string(t.data), "?") }

// LastLine returns the last line of text that is not blank.
func LastLine(text string) string {
	text = strings.TrimSpace(text)
	return text[strings.LastIndexByte(text, '\n')+1:]
}
