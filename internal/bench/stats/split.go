package stats

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/results"
)

// split is a sample's rows sorted into parts. A row may be in several.
type split struct {
	by    string
	parts []part
}

type part struct {
	name string
	rows []row
}

// splits returns what the argument of Sample.By stands for.
func (s *Sample) splits(by string) ([]split, error) {
	var parts []part
	switch feature := mapset.Feature(by); {
	case by == "size":
		parts = s.byFeatures(texts(mapset.SizeClasses()), func(f mapset.Features) []string { return []string{string(f.Size)} })
	case by == "feature" || by == "features":
		by, parts = "feature", s.byFeatures(texts(mapset.AllFeatures()), mapset.Features.Names)
	case slices.Contains(mapset.AllFeatures(), feature):
		names := map[bool]string{true: "yes", false: "no"}
		parts = s.byFeatures([]string{names[true], names[false]}, func(f mapset.Features) []string { return []string{names[f.Has(feature)]} })
	case by == "family":
		parts = s.byName(func(r row) string { return mapset.Family(r.last().Map) })
	case by == "map":
		parts = s.byName(func(r row) string { return r.last().Map })
	case by == "outcome":
		parts = s.byName(func(r row) string { return string(r.last().Outcome) })
	case by == "seed":
		parts = s.byName(func(r row) string { return strconv.Itoa(r.last().Seed) })
	case by == "metric" || by == "metrics":
		return s.byEachReported()
	default:
		by = strings.TrimPrefix(by, "metric:")
		if !s.hasMetric(by) {
			ways := slices.Concat([]string{"size", "feature", "family", "map", "outcome", "seed", "metric"}, texts(mapset.AllFeatures()), s.metricNames())
			return nil, fmt.Errorf("cannot split by %q; the ways are %s", by, list(ways))
		}
		parts = s.byMetric(by)
	}
	return []split{{by, parts}}, nil
}

// byFeatures returns a part for each name, and a last one for maps not at hand.
func (s *Sample) byFeatures(names []string, namesOf func(mapset.Features) []string) []part {
	const unknown = "unknown"
	rows := make(map[string][]row)
	for _, r := range s.rows {
		in := []string{unknown}
		if features, found := s.features(results.Map{Name: r.last().Map, Hash: r.last().Hash}); found {
			in = namesOf(features)
		}
		for _, name := range in {
			rows[name] = append(rows[name], r)
		}
	}
	var parts []part
	for _, name := range slices.Concat(names, []string{unknown}) {
		parts = append(parts, part{name, rows[name]})
	}
	return parts
}

func (s *Sample) byName(name func(row) string) (parts []part) {
	for _, rows := range groupRows(s.rows, name) {
		parts = append(parts, part{name(rows[0]), rows})
	}
	order := mapset.NaturalOrder()
	slices.SortFunc(parts, func(a, b part) int { return order(a.name, b.name) })
	return parts
}

func (s *Sample) byEachReported() (splits []split, err error) {
	names, warning := s.Reported()
	if warning != "" {
		s.Warnings = append(s.Warnings, warning)
	}
	for _, name := range names {
		splits = append(splits, split{name, s.byMetric(name)})
	}
	if len(splits) == 0 {
		return nil, errors.New("the bot reported no metrics; it can print 'metric NAME=NUMBER' on standard error, and the bench itself measures " + list(s.metricNames()))
	}
	return splits, nil
}

func texts[T ~string](values []T) []string {
	all := make([]string, len(values))
	for i, value := range values {
		all[i] = string(value)
	}
	return all
}

func list(words []string) string { return english.WordSeries(words, "and") }
