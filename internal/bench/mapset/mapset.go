// Package mapset turns what a user types (a set's name, a map's name, a folder
// or a file) into parsed maps with their content hashes. It also keeps the
// user's cache of official maps.
package mapset

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/lambdalifter/lifter/maps"
	"github.com/lambdalifter/lifter/results"
	"github.com/lambdalifter/lifter/sim"
)

// Map is a map ready to play.
type Map struct {
	Name string
	Hash string
	Text string // canonical
	Mine *sim.Map
}

// Ref returns what a run's header says of the map.
func (m *Map) Ref() results.Map { return results.Map{Name: m.Name, Hash: m.Hash} }

// Warn receives warnings. It may be nil.
type Warn func(message string)

// Default is the set that no arguments stand for.
const Default = "embedded"

// Sets returns the names of the sets.
func Sets() []string {
	return []string{Default, "generated", "large", "ragged", "winnable", "sample", "judged", "official"}
}

// Read parses a map. The source is its name in messages.
func Read(name, source string, r io.Reader, warn Warn) (*Map, error) {
	mine, warnings, err := sim.Parse(source, r)
	if err != nil {
		return nil, err
	}
	if warn != nil {
		for _, warning := range warnings {
			warn(warning.String())
		}
	}
	text := mine.String()
	return &Map{Name: strings.ToValidUTF8(name, "?"), Hash: results.HashMap(text), Text: text, Mine: mine}, nil
}

// Resolve returns the maps that args name, in order, or the default set for no
// args. A map given twice appears once, and different maps get different names.
func Resolve(args []string, warn Warn) ([]*Map, error) {
	if len(args) == 0 {
		args = []string{Default}
	}
	var all []*Map
	seen := make(map[results.Map]bool)
	uses := make(map[string]int)
	for _, arg := range args {
		found, err := resolve(arg, warn)
		if err != nil {
			return nil, err
		}
		for _, m := range found {
			if seen[m.Ref()] {
				continue
			}
			seen[m.Ref()] = true
			if uses[m.Name]++; uses[m.Name] > 1 {
				m.Name += "~" + m.Hash[:6]
			}
			all = append(all, m)
		}
	}
	return all, nil
}

func resolve(arg string, warn Warn) ([]*Map, error) {
	info, err := os.Stat(arg)
	if slices.Contains(Sets(), arg) {
		if err == nil && warn != nil {
			warn(fmt.Sprintf("%q is taken as the built-in set; write ./%s for the path", arg, arg))
		}
		return Set(arg)
	}
	if err == nil && info.IsDir() {
		return readDir(arg, warn)
	}
	m, err := One(arg, warn)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: no such file, folder, map or set; the sets are %s", arg, strings.Join(Sets(), ", "))
	}
	return []*Map{m}, err
}

// One returns the map in a file, or else the map of that name in any set.
func One(arg string, warn Warn) (*Map, error) {
	m, err := readFile(arg, warn)
	if !errors.Is(err, fs.ErrNotExist) || filepath.Base(arg) != arg {
		return m, err
	}
	for _, official := range maps.Catalogue() {
		if official.Name == arg {
			return ReadOfficial(official)
		}
	}
	if file, ok := maps.Named(arg); ok {
		return parseFile(file)
	}
	return nil, err
}

// builtIn holds the sets that need no files, cheapest first.
var builtIn = []func() []maps.File{maps.Embedded, maps.Generated, maps.Large, maps.RaggedSet, maps.WinnableSet}

// Set returns the maps of one of Sets.
func Set(name string) ([]*Map, error) {
	index := slices.Index(Sets(), name)
	switch {
	case index < 0:
		return nil, fmt.Errorf("unknown set %q; the sets are %s", name, strings.Join(Sets(), ", "))
	case index < len(builtIn):
		return readEach(builtIn[index](), parseFile)
	}
	return readEach(slices.DeleteFunc(maps.Catalogue(), func(o maps.Official) bool {
		return name != "official" && o.Set != name
	}), ReadOfficial)
}

// Find returns the map of a stored case: the store's copy, or else the same
// content in a set, as for a run that was committed without its maps.
func Find(store results.Store, ref results.Map) (*Map, error) {
	text, storeErr := store.MapText(ref.Hash)
	if storeErr == nil {
		return parseFile(maps.File{Name: ref.Name, Text: text})
	}
	for _, official := range maps.Catalogue() {
		if official.Content == ref.Hash {
			m, err := ReadOfficial(official)
			if err == nil {
				m.Name = ref.Name
			}
			return m, err
		}
	}
	for _, set := range builtIn {
		for _, file := range set() {
			if m, err := parseFile(maps.File{Name: ref.Name, Text: file.Text}); err == nil && m.Hash == ref.Hash {
				return m, nil
			}
		}
	}
	return nil, fmt.Errorf("map %q is in no set, and not kept in %s: %w", ref.Name, store.Dir, storeErr)
}

func readEach[T any](items []T, read func(T) (*Map, error)) ([]*Map, error) {
	all := make([]*Map, len(items))
	for i, item := range items {
		var err error
		if all[i], err = read(item); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func parseFile(file maps.File) (*Map, error) {
	return Read(file.Name, file.Name, strings.NewReader(file.Text), nil)
}

func readFile(path string, warn Warn) (*Map, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return Read(stem(path), path, file, warn)
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

func readDir(dir string, warn Warn) ([]*Map, error) {
	paths, err := mapFiles(dir)
	if err != nil {
		return nil, err
	}
	return readEach(paths, func(path string) (*Map, error) { return readFile(path, warn) })
}

// mapFiles lists the .map files at any depth below dir, contest2 before
// contest10. It passes over hidden files and folders.
func mapFiles(dir string) ([]string, error) {
	var paths []string
	// The final separator makes the walk enter a symbolic link.
	root := filepath.Clean(dir) + string(filepath.Separator)
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path == root:
			return err
		case strings.HasPrefix(entry.Name(), ".") && entry.IsDir():
			return fs.SkipDir
		case !strings.HasPrefix(entry.Name(), ".") && !entry.IsDir() && strings.EqualFold(filepath.Ext(path), ".map"):
			paths = append(paths, path)
		}
		return nil
	})
	if err == nil && len(paths) == 0 {
		err = fmt.Errorf("%s: the folder has no .map files", dir)
	}
	collate.New(language.Und, collate.Numeric).SortStrings(paths)
	return paths, err
}
