package maps

import (
	"embed"
	"path"
	"strings"
)

//go:embed embedded/*.map puzzles/*.map
var embedded embed.FS

// embeddedIn returns the maps of a folder, if there is one of that name.
func embeddedIn(folder string) []File {
	entries, _ := embedded.ReadDir(folder)
	files := make([]File, len(entries))
	for i, entry := range entries {
		text, _ := embedded.ReadFile(path.Join(folder, entry.Name()))
		files[i] = File{Name: strings.TrimSuffix(entry.Name(), ".map"), Text: string(text)}
	}
	return files
}
