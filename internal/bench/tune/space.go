package tune

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Param is one setting to tune: a number in a range, or one of some choices.
type Param struct {
	Name string  `json:"name"`
	Min  float64 `json:"min"`
	Max  float64 `json:"max"`
	// Start is the value to beat. It may lie outside a range that was narrowed.
	Start float64 `json:"start"`
	// Real allows fractions.
	Real bool `json:"real,omitempty"`
	// Log makes the search move by ratios and not by differences.
	Log bool `json:"log,omitempty"`
	// Choices, if set, makes a value an index into it, from Min to Max.
	Choices []string `json:"choices,omitempty"`
}

// Space is the parameters of a study.
type Space []Param

// Values holds a value for each parameter of a Space, in its order.
type Values []float64

// formatNumber writes a number as a bot would be given it: never with an exponent.
func formatNumber(value float64) string {
	if value == 0 {
		return "0" // and not "-0"
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

// Text writes a value as the bot is given it.
func (p Param) Text(value float64) string {
	if p.Choices != nil {
		return p.Choices[int(value)]
	}
	return formatNumber(value)
}

// holds reports whether Text can write a value.
func (p Param) holds(value float64) bool {
	return p.Choices == nil || value == math.Floor(value) && value >= 0 && value < float64(len(p.Choices))
}

// startingAt returns p with the start that Text writes as text. A choice that
// is not in the list joins it.
func (p Param) startingAt(text string) (Param, error) {
	if p.Choices != nil {
		if !slices.Contains(p.Choices, text) {
			p.Choices, p.Max = append(slices.Clone(p.Choices), text), p.Max+1
		}
		p.Start = float64(slices.Index(p.Choices, text))
		return p, nil
	}
	start, err := parseNumber(text)
	if err == nil && !p.Real && start != math.Floor(start) {
		err = fmt.Errorf("%s is not a whole number", text)
	}
	p.Start = start
	return p, err
}

func (v Values) key() string {
	var key strings.Builder
	for _, value := range v {
		key.WriteString(formatNumber(value) + " ")
	}
	return key.String()
}

// Start returns the starting values.
func (s Space) Start() Values {
	values := make(Values, len(s))
	for i, p := range s {
		values[i] = p.Start
	}
	return values
}

// Texts returns each value as the bot is given it, by name.
func (s Space) Texts(values Values) map[string]string {
	texts := make(map[string]string)
	for i, p := range s {
		texts[p.Name] = p.Text(values[i])
	}
	return texts
}

// StartingAt returns s with the starts that texts gives by name, as far as s
// allows them: a number outside its range moves to the nearer end, and a choice
// that is not listed gives way to the parameter's own start. It warns of those.
// Names that s lacks are ignored, and a range of one value keeps it.
func (s Space) StartingAt(texts map[string]string, warn func(string)) (_ Space, err error) {
	s = slices.Clone(s)
	for i, p := range s {
		text, given := texts[p.Name]
		if !given || p.Min == p.Max {
			continue
		}
		allowed := slices.Contains(p.Choices, text)
		if allowed || p.Choices == nil {
			if p, err = p.startingAt(text); err != nil {
				return nil, fmt.Errorf("the start of %s: %w", p.Name, err)
			}
			s[i].Start = min(max(p.Start, p.Min), p.Max)
			allowed = s[i].Start == p.Start
		}
		if !allowed {
			warn(fmt.Sprintf("%s was %s, which the ranges no longer allow; it starts at %s", p.Name, text, p.Text(s[i].Start)))
		}
	}
	return s, nil
}

// Select divides s into the named parameters and the rest. With no names it
// selects all that have room to move.
func (s Space) Select(names []string) (selected, rest Space, err error) {
	wanted := make(map[string]bool)
	for _, name := range names {
		i, err := s.lookUp(strings.TrimSpace(name))
		if err != nil {
			return nil, nil, err
		}
		if p := s[i]; p.Min == p.Max {
			return nil, nil, fmt.Errorf("%s can only be %s", p.Name, p.Text(p.Min))
		}
		wanted[s[i].Name] = true
	}
	for _, p := range s {
		if wanted[p.Name] || len(names) == 0 && p.Min < p.Max {
			selected = append(selected, p)
		} else {
			rest = append(rest, p)
		}
	}
	if len(selected) == 0 {
		return nil, nil, errors.New("no parameter has a range to search")
	}
	return selected, rest, nil
}

// Names returns the parameters' names.
func (s Space) Names() []string {
	names := make([]string, len(s))
	for i, p := range s {
		names[i] = p.Name
	}
	return names
}

// index returns the place of the named parameter, or -1.
func (s Space) index(name string) int {
	return slices.IndexFunc(s, func(p Param) bool { return strings.EqualFold(p.Name, name) })
}

func (s Space) lookUp(name string) (int, error) {
	i := s.index(name)
	if i < 0 {
		return i, fmt.Errorf("no parameter is named %.40q; there are %s", name, strings.Join(s.Names(), ", "))
	}
	return i, nil
}

// holds reports whether values has a value for each parameter.
func (s Space) holds(values Values) bool {
	return slices.EqualFunc(s, values, Param.holds)
}
