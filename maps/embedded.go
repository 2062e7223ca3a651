package maps

import (
	"embed"
	"path"
	"strings"
)

//go:embed embedded/*.map puzzles/*.map
var embedded embed.FS

// Embedded returns the project's own maps, in order of name.
func Embedded() []File { return embeddedIn("embedded") }

// Puzzles returns 12 small mines that can be won, but only by moving rocks long
// before that pays. They are in order of name.
func Puzzles() []File { return embeddedIn("puzzles") }

func embeddedIn(folder string) []File {
	entries, _ := embedded.ReadDir(folder) // embedded files cannot fail to read
	files := make([]File, len(entries))
	for i, entry := range entries {
		text, _ := embedded.ReadFile(path.Join(folder, entry.Name()))
		files[i] = File{Name: strings.TrimSuffix(entry.Name(), ".map"), Text: string(text)}
	}
	return files
}
