package mapset

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/lambdalifter/lifter/maps"
	"github.com/lambdalifter/lifter/results"
	"github.com/lambdalifter/lifter/sim"
)

const (
	// Default is the set that no arguments stand for.
	Default = "embedded"
	// Official is the contest's two sets together.
	Official = "official"
	crowd    = "crowd"
	wild     = "wild"
)

// builtInSets need no files.
var builtInSets = maps.Sets()

// builtInMap is a map of one of builtInSets. Its text is made when first needed.
type builtInMap struct {
	name, set string
	text      func() string
	hash      func() string
}

var builtInMaps = sync.OnceValue(func() (all []*builtInMap) {
	for _, set := range builtInSets {
		for _, name := range maps.NamesIn(set) {
			b := &builtInMap{name: name, set: set}
			b.text = sync.OnceValue(func() string { file, _ := maps.Named(name); return file.Text })
			b.hash = sync.OnceValue(func() string { m, _ := b.parse(); return m.Hash })
			all = append(all, b)
		}
	}
	return all
})

// parse cannot fail, unless the maps package's own tests do.
func (b *builtInMap) parse() (*Map, error) {
	m, err := Read(b.name, b.name, strings.NewReader(b.text()), nil)
	if err == nil {
		m.Set = b.set
	}
	return m, err
}

// readBuiltIn uses every core, since some maps are slow to generate.
func readBuiltIn(wanted func(*builtInMap) bool) ([]*Map, error) {
	chosen := slices.DeleteFunc(slices.Clone(builtInMaps()), func(b *builtInMap) bool { return !wanted(b) })
	found := make([]*Map, len(chosen))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, b := range chosen {
		group.Go(func() (err error) {
			found[i], err = b.parse()
			return err
		})
	}
	return found, group.Wait()
}

// FetchedSets returns the names of the sets that live in the cache.
func FetchedSets() []string { return []string{"sample", "judged", Official, crowd, wild} }

// Sets returns the names of all sets.
func Sets() []string { return slices.Concat(builtInSets, FetchedSets()) }

// Catalogued returns every map that can be fetched.
var Catalogued = sync.OnceValue(func() []maps.Official { return slices.Concat(maps.Catalogue(), maps.Crowd(), maps.Wild()) })

// CataloguedIn returns the maps of one of FetchedSets, or none for another name.
func CataloguedIn(set string) []maps.Official {
	if set == Official {
		return maps.Catalogue()
	}
	return slices.DeleteFunc(slices.Clone(Catalogued()), func(o maps.Official) bool { return o.Set != set })
}

// Set returns the maps of one of Sets.
func Set(name string) ([]*Map, error) {
	if slices.Contains(builtInSets, name) {
		return readBuiltIn(func(b *builtInMap) bool { return b.set == name })
	}
	if wanted := CataloguedIn(name); len(wanted) > 0 {
		return readEach(wanted, ReadOfficial)
	}
	return nil, fmt.Errorf("unknown set %q; the sets are %s", name, strings.Join(Sets(), ", "))
}

// named returns the map of that name in any set, or else the generated one that the name describes, or nil.
func named(name string) (*Map, error) {
	if at := slices.IndexFunc(Catalogued(), func(o maps.Official) bool { return o.Name == name }); at >= 0 {
		return ReadOfficial(Catalogued()[at])
	}
	if at := slices.IndexFunc(builtInMaps(), func(b *builtInMap) bool { return b.name == name }); at >= 0 {
		return builtInMaps()[at].parse()
	}
	recipe, ok := maps.ParseRecipe(name)
	if !ok {
		return nil, nil
	}
	mine, err := recipe.Draw()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return Read(name, name, strings.NewReader(mine.Text), nil)
}

// matchInSets returns the maps of every set whose names match the pattern. It
// warns of those that are not fetched, unless there are no others.
func matchInSets(pattern string, warn Warn) (found []*Map, err error) {
	if found, err = readBuiltIn(func(b *builtInMap) bool { return Match(pattern, b.name) }); err != nil {
		return nil, err
	}
	var absent []error
	for _, official := range Catalogued() {
		if !Match(pattern, official.Name) {
			continue
		}
		if m, err := ReadOfficial(official); err != nil {
			absent = append(absent, err)
		} else {
			found = append(found, m)
		}
	}
	switch {
	case len(absent) > 0 && len(found) == 0:
		return nil, absent[0]
	case len(absent) > 0:
		warn.printf("left out %d of the maps that match %s: %v", len(absent), pattern, absent[0])
	}
	return found, nil
}

// Find returns the map of a stored case: the store's copy, or else the same
// content in a set, as for a run that was committed without its maps.
func Find(store results.Store, ref results.Map) (*Map, error) {
	text, storeErr := store.MapText(ref.Hash)
	if storeErr == nil {
		// The store has checked that the text is the canonical one of this hash.
		mine, _, err := sim.Parse(ref.Name, strings.NewReader(text))
		return &Map{Name: ref.Name, Hash: ref.Hash, Text: text, Mine: mine}, err
	}
	m, err := withContent(ref)
	switch {
	case err != nil:
		return nil, err
	case m == nil:
		return nil, fmt.Errorf("map %q is in no set, and not kept in %s: %w", ref.Name, store.Dir, storeErr)
	}
	m.Name = ref.Name
	return m, nil
}

// withContent returns the map of any set that has the hash, or nil. It tries the
// name first, which saves generating the other maps.
func withContent(ref results.Map) (*Map, error) {
	if at := slices.IndexFunc(Catalogued(), func(o maps.Official) bool { return o.Content == ref.Hash }); at >= 0 {
		return ReadOfficial(Catalogued()[at])
	}
	if m, _ := named(ref.Name); m != nil && m.Hash == ref.Hash {
		return m, nil
	}
	for _, b := range builtInMaps() {
		if !slices.Contains(slowSets, b.set) && b.hash() == ref.Hash {
			return b.parse()
		}
	}
	return nil, nil
}

// slowSets take seconds to generate, so their maps are found only under their own names.
var slowSets = []string{"winnable", "shapes"}
