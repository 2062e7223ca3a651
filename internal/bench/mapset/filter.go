package mapset

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/lambdalifter/lifter/sim"
)

// Match reports whether a map's name fits a pattern of the shell's kind, in
// any letter case. A malformed pattern fits nothing.
func Match(pattern, name string) bool {
	matched, _ := path.Match(strings.ToLower(pattern), strings.ToLower(name))
	return matched
}

// IsPattern reports whether arg has any of the characters that make a pattern.
func IsPattern(arg string) bool { return strings.ContainsAny(arg, "*?[") }

// Filter chooses among maps. The zero Filter keeps them all.
type Filter struct {
	patterns []string
	features map[Feature]bool // whether each is wanted or unwanted
	sizes    []cellRange
}

type cellRange struct{ least, most int }

// NewFilter keeps the maps that fit any of the patterns, have all of the
// features and are of any of the sizes. An empty list asks for nothing.
func NewFilter(patterns, features, sizes []string) (Filter, error) {
	f := Filter{features: make(map[Feature]bool)}
	for _, pattern := range patterns {
		if _, err := path.Match(pattern, ""); err != nil {
			return f, fmt.Errorf("the pattern %q is malformed; * stands for any text, ? for one character and [0-9] for one of a range", pattern)
		}
		f.patterns = append(f.patterns, strings.TrimSpace(pattern))
	}
	for _, text := range features {
		name, unwanted := strings.CutPrefix(strings.ToLower(strings.TrimSpace(text)), "no-")
		feature := cmp.Or(featureSynonyms[name], Feature(name))
		if !slices.Contains(AllFeatures(), feature) {
			return f, fmt.Errorf("unknown feature %q; the features are plain, water, beards, trampolines and horocks, and no-water is a map without water", text)
		}
		if wanted, given := f.features[feature]; given && wanted == unwanted {
			return f, fmt.Errorf("no map is both %s and no-%[1]s", feature)
		}
		f.features[feature] = !unwanted
	}
	for _, text := range sizes {
		size, ok := parseSize(strings.ToLower(strings.TrimSpace(text)))
		if !ok {
			return f, fmt.Errorf("unknown size %q; give tiny, small, medium or large, or a range of cells such as 400-1600, -1600 or 1601-", text)
		}
		f.sizes = append(f.sizes, size)
	}
	return f, nil
}

var featureSynonyms = map[string]Feature{
	"flood": Water, "flooding": Water, "beard": Beards, "trampoline": Trampolines, "horock": HORocks, "higher-order-rocks": HORocks,
}

func parseSize(text string) (size cellRange, ok bool) {
	for _, class := range SizeClasses() {
		if size = (cellRange{size.most + 1, mostCells[class]}); text == string(class) {
			return size, true
		}
	}
	from, to, isRange := strings.Cut(text, "-")
	least, leastErr := strconv.Atoi(cmp.Or(from, "0"))
	most, mostErr := strconv.Atoi(cmp.Or(to, strconv.Itoa(sim.MaxCells)))
	return cellRange{least, most}, isRange && leastErr == nil && mostErr == nil && least <= most
}

// KeepsName reports whether the name fits the filter's patterns.
func (f Filter) KeepsName(name string) bool {
	return len(f.patterns) == 0 || slices.ContainsFunc(f.patterns, func(pattern string) bool { return Match(pattern, name) })
}

// NeedsContent reports whether the filter asks about more than names.
func (f Filter) NeedsContent() bool { return len(f.features)+len(f.sizes) > 0 }

// Keeps reports whether the filter chooses the map.
func (f Filter) Keeps(m *Map) bool {
	if named := f.KeepsName(m.Name); !named || !f.NeedsContent() {
		return named
	}
	has := m.Features()
	for feature, wanted := range f.features {
		if has.Has(feature) != wanted {
			return false
		}
	}
	return len(f.sizes) == 0 || slices.ContainsFunc(f.sizes, func(r cellRange) bool { return r.least <= has.Cells() && has.Cells() <= r.most })
}
