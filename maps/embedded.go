package maps

import (
	"embed"
	"path"
	"strings"
)

//go:embed embedded/*.map
var embedded embed.FS

// Embedded returns the project's own maps, in order of name.
func Embedded() []File {
	entries, _ := embedded.ReadDir("embedded") // embedded files cannot fail to read
	files := make([]File, len(entries))
	for i, entry := range entries {
		text, _ := embedded.ReadFile(path.Join("embedded", entry.Name()))
		files[i] = File{Name: strings.TrimSuffix(entry.Name(), ".map"), Text: string(text)}
	}
	return files
}
