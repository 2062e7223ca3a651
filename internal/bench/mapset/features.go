package mapset

import (
	"strings"
	"unicode"

	"github.com/lambdalifter/lifter/results"
	"github.com/lambdalifter/lifter/sim"
)

// SizeClass groups maps by their number of cells.
type SizeClass string

// The size classes. A map is in the first whose limit it does not pass.
const (
	Tiny   SizeClass = "tiny"
	Small  SizeClass = "small"
	Medium SizeClass = "medium"
	Large  SizeClass = "large"
)

var mostCells = map[SizeClass]int{Tiny: 20 * 20, Small: 40 * 40, Medium: 100 * 100, Large: sim.MaxCells}

// SizeClasses returns the classes from the smallest up.
func SizeClasses() []SizeClass { return []SizeClass{Tiny, Small, Medium, Large} }

// Feature is an extension of the rules that a map uses.
type Feature string

// The features. A map is Plain if it has none of the others.
const (
	Plain       Feature = "plain"
	Water       Feature = "water"
	Beards      Feature = "beards"
	Trampolines Feature = "trampolines"
	HORocks     Feature = "horocks" // higher-order rocks
)

// AllFeatures returns the features in the order in which tables show them.
func AllFeatures() []Feature { return []Feature{Plain, Water, Beards, Trampolines, HORocks} }

// Features is what sorts a map with others, for choosing maps and splitting results.
type Features struct {
	Width   int       `json:"width,omitempty"`
	Height  int       `json:"height,omitempty"`
	Lambdas int       `json:"lambdas"`
	Size    SizeClass `json:"size,omitempty"`
	// Family is the start of a numbered name: "rocky" for rocky-12x12-1, "flood"
	// for flood3. Maps with other names are in the family "other".
	Family      string `json:"family,omitempty"`
	Water       bool   `json:"water"` // there is some at the start, or it rises
	Beards      bool   `json:"beards"`
	Trampolines bool   `json:"trampolines"`
	HORocks     bool   `json:"horocks"`
}

// Features looks the map over.
func (m *Map) Features() Features {
	mine := m.Mine
	f := Features{
		Width: mine.Width(), Height: mine.Height(), Lambdas: mine.Lambdas(), Family: Family(m.Name),
		Water: mine.Settings().Water > 0 || mine.Settings().Flooding > 0,
	}
	for _, f.Size = range SizeClasses() {
		if f.Cells() <= mostCells[f.Size] {
			break
		}
	}
	for p := range sim.Pos(mine.Size()) {
		cell := mine.At(p)
		f.Beards = f.Beards || cell == sim.Beard
		f.Trampolines = f.Trampolines || cell.IsTrampoline()
		f.HORocks = f.HORocks || cell == sim.HigherOrderRock
	}
	return f
}

// FeaturesOf returns the features of a stored case's map, as Find finds it.
func FeaturesOf(store results.Store, ref results.Map) (Features, error) {
	m, err := Find(store, ref)
	if err != nil {
		return Features{}, err
	}
	return m.Features(), nil
}

// Family returns the family of the map with this name, as Features describes it.
func Family(name string) string {
	name, _, _ = strings.Cut(name, renamed)
	if family := strings.TrimRight(name[:max(strings.IndexFunc(name, unicode.IsDigit), 0)], "-_. "); family != "" {
		return family
	}
	return "other"
}

// Cells returns the width times the height.
func (f Features) Cells() int { return f.Width * f.Height }

// Has reports whether the map has the feature.
func (f Features) Has(feature Feature) bool {
	switch feature {
	case Water:
		return f.Water
	case Beards:
		return f.Beards
	case Trampolines:
		return f.Trampolines
	case HORocks:
		return f.HORocks
	}
	return !f.Water && !f.Beards && !f.Trampolines && !f.HORocks
}

// Names returns the features that the map has. There is at least one.
func (f Features) Names() []string {
	var names []string
	for _, feature := range AllFeatures() {
		if f.Has(feature) {
			names = append(names, string(feature))
		}
	}
	return names
}
