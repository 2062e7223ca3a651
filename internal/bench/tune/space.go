package tune

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// realSteps is how finely a real range is divided, at least. Rounding keeps
// values short on a command line.
const realSteps = 10_000

// Param is one number to tune.
type Param struct {
	Name  string  `json:"name"`
	Min   float64 `json:"min"`
	Max   float64 `json:"max"`
	Start float64 `json:"start"`
	// Real allows fractions.
	Real bool `json:"real,omitempty"`
}

// Space is the parameters of a study.
type Space []Param

// Values holds a value for each parameter of a Space, in its order.
type Values []float64

// Format writes a value as a bot would be given it: never with an exponent.
func Format(value float64) string {
	if value == 0 {
		return "0" // and not "-0"
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

func (v Values) key() string {
	var key strings.Builder
	for _, value := range v {
		key.WriteString(Format(value) + " ")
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

// Narrow returns the named parameters, in the order of s. With no names it
// returns all that have room to move.
func (s Space) Narrow(names []string) (Space, error) {
	wanted := make(map[string]bool)
	for _, name := range names {
		p, ok := s.find(strings.TrimSpace(name))
		switch {
		case !ok:
			return nil, fmt.Errorf("no parameter is named %q; there are %s", name, strings.Join(s.Names(), ", "))
		case p.Min == p.Max:
			return nil, fmt.Errorf("%s can only be %s", p.Name, Format(p.Min))
		}
		wanted[p.Name] = true
	}
	var narrowed Space
	for _, p := range s {
		if wanted[p.Name] || len(names) == 0 && p.Min < p.Max {
			narrowed = append(narrowed, p)
		}
	}
	if len(narrowed) == 0 {
		return nil, errors.New("no parameter has a range to search")
	}
	return narrowed, nil
}

// Names returns the parameters' names.
func (s Space) Names() []string {
	names := make([]string, len(s))
	for i, p := range s {
		names[i] = p.Name
	}
	return names
}

func (s Space) find(name string) (Param, bool) {
	for _, p := range s {
		if strings.EqualFold(p.Name, name) {
			return p, true
		}
	}
	return Param{}, false
}

// power shapes a parameter's axis. Costs and sizes usually start low in a
// generous range, where equal steps would be far too coarse, so a start in the
// lowest quarter makes the value grow as the square of its coordinate.
func (p Param) power() float64 {
	if p.Start-p.Min < (p.Max-p.Min)/4 {
		return 2
	}
	return 1
}

// point returns the place of values in the unit cube. An integer is the
// middle of the stretch that rounds down to it, so the ends get their share.
func (s Space) point(values Values) []float64 {
	point := make([]float64, len(s))
	for i, p := range s {
		if p.Real {
			point[i] = (values[i] - p.Min) / (p.Max - p.Min)
		} else {
			point[i] = (values[i] - p.Min + 0.5) / (p.Max - p.Min + 1)
		}
		point[i] = math.Pow(point[i], 1/p.power())
	}
	return point
}

// values is the inverse of point. CMA-ES knows no bounds, so the space outside
// the cube mirrors the inside. Clamping instead would make it a plateau, on
// which the search can wander off for good.
func (s Space) values(point []float64) Values {
	values := make(Values, len(s))
	for i, p := range s {
		x := math.Pow(math.Abs(math.Remainder(point[i], 2)), p.power())
		if p.Real {
			decimals := max(0, int(math.Ceil(math.Log10(realSteps/(p.Max-p.Min)))))
			values[i], _ = strconv.ParseFloat(strconv.FormatFloat(p.Min+x*(p.Max-p.Min), 'f', decimals, 64), 64)
		} else {
			values[i] = p.Min + math.Floor(x*(p.Max-p.Min+1))
		}
		values[i] = min(max(values[i], p.Min), p.Max)
	}
	return values
}
