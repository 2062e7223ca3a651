package bench

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/lambdalifter/lifter/internal/bench/runs"
	"github.com/lambdalifter/lifter/internal/cli/units"
	"github.com/lambdalifter/lifter/results"
)

// seedRange is a flag for consecutive seeds: "20" is 1 to 20, as is "1-20".
type seedRange runs.Seeds

func (s *seedRange) Type() string { return "seeds" }

func (s *seedRange) String() string {
	if s.First > 1 {
		return fmt.Sprintf("%d-%d", s.First, s.First+s.Count-1)
	}
	return strconv.Itoa(s.Count)
}

func (s *seedRange) Set(text string) error {
	text = strings.ReplaceAll(text, "_", "")
	from, to, isRange := strings.Cut(text, "-")
	if !isRange {
		from, to = "1", text
	}
	first, err1 := strconv.Atoi(strings.TrimSpace(from))
	last, err2 := strconv.Atoi(strings.TrimSpace(to))
	switch {
	case errors.Join(err1, err2) != nil || first < 1 || last < first || last > runs.MaxSeed:
		return fmt.Errorf("--seeds must be a count such as 20 or a rising range such as 101-120, within 1 to %d", runs.MaxSeed)
	case last-first >= results.MaxCases:
		return fmt.Errorf("--seeds must be at most %d seeds", results.MaxCases)
	}
	*s = seedRange{First: first, Count: last - first + 1}
	return nil
}

// percentage is a flag for a small share, written as 5% or 0.05.
type percentage float64

func (p *percentage) Type() string { return "percent" }

func (p *percentage) String() string { return humanize.Ftoa(100*float64(*p)) + "%" }

func (p *percentage) Set(text string) error {
	const greatest = 0.5
	share, err := parseShare(text)
	if valid := err == nil && share > 0 && share < greatest; !valid {
		return errors.New("want more than 0% and less than 50%, written as 5% or 0.05")
	}
	*p = percentage(share)
	return nil
}

// parseShare reads 5% or 0.05.
func parseShare(text string) (float64, error) {
	digits, isPercent := strings.CutSuffix(strings.TrimSpace(text), "%")
	share, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	if isPercent {
		share /= 100
	}
	return share, err
}

// timeList is a flag for one time limit or several.
type timeList []time.Duration

func (l *timeList) Type() string { return "duration" }

func (l *timeList) String() string { return joinList(*l) }

func (l *timeList) Set(text string) (err error) {
	*l, err = parseList(text, units.ParseDuration)
	if err == nil && slices.Contains(*l, 0) {
		err = errors.New("--time must be more than 0")
	}
	return err
}

// nodeList is a flag for one work budget or several. A lone 0 stands for none.
type nodeList []int64

func (l *nodeList) Type() string { return "count" }

func (l *nodeList) String() string { return joinList(*l) }

func (l *nodeList) Set(text string) (err error) {
	*l, err = parseList(text, func(item string) (int64, error) {
		nodes, err := strconv.ParseInt(strings.ReplaceAll(item, "_", ""), 10, 64)
		switch {
		case errors.Is(err, strconv.ErrRange):
			return 0, errors.New("the number is out of range")
		case err != nil:
			return 0, errors.New("want a whole number in decimal digits")
		case nodes < 0:
			return 0, errors.New("--nodes cannot be negative")
		case item[0] == '0' && strings.Contains(text, ","):
			return 0, errors.New("a comma parts two budgets; write a million as 1000000 or 1_000_000")
		}
		return nodes, nil
	})
	return err
}

// parseList returns the different items between commas, in rising order.
func parseList[T cmp.Ordered](text string, parse func(string) (T, error)) (list []T, err error) {
	for item := range strings.SplitSeq(text, ",") {
		value, err := parse(strings.TrimSpace(item))
		if err != nil {
			return nil, err
		}
		list = append(list, value)
	}
	slices.Sort(list)
	return slices.Compact(list), nil
}

func joinList[T any](list []T) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(list), "[]"), " ", ",")
}

// orZero lets a flag that was not given stand for one zero.
func orZero[T any](list []T) []T {
	if len(list) == 0 {
		return make([]T, 1)
	}
	return list
}
