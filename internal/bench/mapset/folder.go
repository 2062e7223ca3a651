package mapset

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
)

func readDir(dir string, warn Warn) ([]*Map, error) {
	paths, err := mapFiles(dir, warn)
	if err != nil {
		return nil, err
	}
	return readEach(paths, func(path string) (*Map, error) { return readFile(path, warn) })
}

// mapFiles lists the .map files at any depth below dir, contest2 before
// contest10, and warns of all that it passes over.
func mapFiles(dir string, warn Warn) ([]string, error) {
	var paths []string
	skipped := make(skips)
	// The final separator makes the walk enter a symbolic link.
	root := filepath.Clean(dir) + string(filepath.Separator)
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == root {
			return err
		}
		switch reason := whySkipped(path, entry); {
		case reason != "":
			skipped[reason] = append(skipped[reason], strings.TrimPrefix(path, root))
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir():
			paths = append(paths, path)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(skipped) > 0 {
		warn.printf("%s: skipped %s", dir, skipped)
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s: the folder has no .map files", dir)
	}
	slices.SortFunc(paths, NaturalOrder())
	return paths, nil
}

// NaturalOrder compares names so that contest2 comes before contest10. One
// goroutine may use it.
func NaturalOrder() func(a, b string) int {
	order := collate.New(language.Und, collate.Numeric)
	return func(a, b string) int { return cmp.Or(order.CompareString(a, b), cmp.Compare(a, b)) }
}

// whySkipped returns "" for a map, and for a folder to look into.
func whySkipped(path string, entry fs.DirEntry) string {
	if strings.HasPrefix(entry.Name(), ".") {
		return "hidden"
	}
	if entry.IsDir() {
		return ""
	}
	// A broken link named .map is not skipped: reading it is an error.
	switch info, err := os.Stat(path); {
	case err == nil && info.IsDir():
		return "linking to a folder"
	case !strings.EqualFold(filepath.Ext(path), ".map"):
		return "not named *.map"
	case err == nil && !info.Mode().IsRegular():
		return "not an ordinary file"
	}
	return ""
}

// skips holds the entries of a folder that are no maps, by reason.
type skips map[string][]string

func (s skips) String() string {
	const named = 3
	var parts []string
	for _, reason := range slices.Sorted(maps.Keys(s)) {
		names := s[reason]
		if len(names) > named {
			names = append(names[:named:named], "...")
		}
		parts = append(parts, fmt.Sprintf("%d %s (%s)", len(s[reason]), reason, strings.Join(names, ", ")))
	}
	return strings.Join(parts, ", ")
}
