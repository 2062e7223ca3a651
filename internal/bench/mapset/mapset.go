// Package mapset turns what a user types (a set's name, a map's name, a pattern,
// a folder or a file) into parsed maps with their content hashes, and chooses
// among them by their features. It also keeps the user's cache of fetched maps.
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

	"github.com/lambdalifter/lifter/results"
	"github.com/lambdalifter/lifter/sim"
)

// Map is a map ready to play.
type Map struct {
	Name string
	Set  string // that a name or pattern found it in, if any
	Hash string
	Text string // canonical
	Mine *sim.Map
}

// Ref returns what a run's header says of the map.
func (m *Map) Ref() results.Map { return results.Map{Name: m.Name, Hash: m.Hash} }

// Warn receives warnings. It may be nil.
type Warn func(message string)

func (w Warn) printf(format string, args ...any) {
	if w != nil {
		w(fmt.Sprintf(format, args...))
	}
}

// renamed comes between a name that two maps share and the second one's hash.
const renamed = "~"

// Read parses a map. The source is its name in messages.
func Read(name, source string, r io.Reader, warn Warn) (*Map, error) {
	mine, warnings, err := sim.Parse(source, r)
	if err != nil {
		return nil, err
	}
	for _, warning := range warnings {
		warn.printf("%s", warning)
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
				m.Name += renamed + m.Hash[:6]
			}
			all = append(all, m)
		}
	}
	return all, nil
}

func resolve(arg string, warn Warn) ([]*Map, error) {
	info, err := os.Stat(arg)
	if slices.Contains(Sets(), arg) {
		if err == nil {
			warn.printf("%q is taken as the built-in set; write ./%s for the path", arg, arg)
		}
		return Set(arg)
	}
	if err == nil && info.IsDir() {
		return readDir(arg, warn)
	}
	if err != nil && IsPattern(arg) {
		return resolvePattern(arg, warn)
	}
	m, err := One(arg, warn)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: no such file, folder, map or set; the sets are %s", arg, strings.Join(Sets(), ", "))
	}
	return []*Map{m}, err
}

// resolvePattern matches paths if the pattern has a folder or an extension, and
// otherwise the names of the maps in all sets.
func resolvePattern(pattern string, warn Warn) (found []*Map, err error) {
	if !strings.ContainsAny(pattern, "./") {
		if found, err = matchInSets(pattern, warn); err == nil && len(found) == 0 {
			err = fmt.Errorf("no map in any set matches %s; 'bench maps list' names the maps", pattern)
		}
		return found, err
	}
	paths, _ := filepath.Glob(pattern) // a malformed pattern matches nothing
	if len(paths) == 0 {
		return nil, fmt.Errorf("no file or folder matches %s", pattern)
	}
	slices.SortFunc(paths, NaturalOrder())
	each, err := readEach(paths, func(path string) ([]*Map, error) {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			return readDir(path, warn)
		}
		m, err := readFile(path, warn)
		return []*Map{m}, err
	})
	return slices.Concat(each...), err
}

// One returns the map in a file, or else the map of that name in any set, or the
// only one that matches a pattern.
func One(arg string, warn Warn) (*Map, error) {
	m, err := readFile(arg, warn)
	if !errors.Is(err, fs.ErrNotExist) {
		return m, err
	}
	if slices.Contains(Sets(), arg) {
		return nil, fmt.Errorf("%s is a set; give one of the maps that 'bench maps list %[1]s' names", arg)
	}
	if !IsPattern(arg) {
		if m, err := named(arg); m != nil || err != nil {
			return m, err
		}
		return nil, err
	}
	found, err := resolvePattern(arg, warn)
	if err != nil {
		return nil, err
	}
	if len(found) > 1 {
		return nil, fmt.Errorf("give one map, not the %d that match %s, such as %s and %s", len(found), arg, found[0].Name, found[1].Name)
	}
	return found[0], nil
}

func readEach[T, R any](items []T, read func(T) (R, error)) ([]R, error) {
	all := make([]R, len(items))
	for i, item := range items {
		var err error
		if all[i], err = read(item); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func readFile(path string, warn Warn) (*Map, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a folder; give one map", path)
	}
	return Read(stem(path), path, file, warn)
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
