package tune

import (
	"math"
	"strconv"

	"gonum.org/v1/gonum/floats"
)

// The optimiser works on points, with a coordinate for each axis. A range is
// one axis, running from 0 to 1. A list of choices has no order, so each choice
// has an axis of its own, and the highest coordinate picks the choice.

const (
	// realSteps is how finely a real range is divided, at least. Rounding keeps
	// values short on a command line.
	realSteps = 10_000
	// choiceLead is how far a choice's coordinate starts above its rivals'. It
	// is well within the usual spread, so that the rivals are tried at once.
	choiceLead = 0.05
)

func (p Param) axes() int { return max(len(p.Choices), 1) }

func (s Space) axes() (n int) {
	for _, p := range s {
		n += p.axes()
	}
	return n
}

// point returns the place of values.
func (s Space) point(values Values) (point []float64) {
	for i, p := range s {
		if p.Choices == nil {
			point = append(point, p.coordinate(values[i]))
			continue
		}
		leads := make([]float64, len(p.Choices))
		leads[int(values[i])] = choiceLead
		point = append(point, leads...)
	}
	return point
}

// values is the inverse of point. CMA-ES knows no bounds, so an axis beyond 0
// and 1 mirrors the inside. Clamping instead would make it a plateau, on which
// the search can wander off for good.
func (s Space) values(point []float64) Values {
	values := make(Values, len(s))
	for i, p := range s {
		if p.Choices == nil {
			values[i] = p.value(math.Abs(math.Remainder(point[0], 2)))
		} else {
			values[i] = float64(floats.MaxIdx(point[:len(p.Choices)]))
		}
		point = point[p.axes():]
	}
	return values
}

// ends returns the values at 0 and 1. An integer owns the stretch that rounds
// to it, so the ends get their share.
func (p Param) ends() (low, high float64) {
	if p.Real {
		return p.Min, p.Max
	}
	return p.Min - 0.5, p.Max + 0.5
}

// power shapes an axis that is not logarithmic. Costs and sizes usually start
// low in a generous range, where equal steps would be far too coarse, so a start
// in the lowest quarter makes the value grow as the square of its coordinate.
func (p Param) power() float64 {
	if p.Start-p.Min < (p.Max-p.Min)/4 {
		return 2
	}
	return 1
}

// coordinate returns the place of a value, or of the end of the range nearest to it.
func (p Param) coordinate(value float64) float64 {
	low, high := p.ends()
	if value = p.clamp(value); p.Log {
		return math.Log1p((value-low)/low) / math.Log1p((high-low)/low)
	}
	return math.Pow((value-low)/(high-low), 1/p.power())
}

// value is the inverse of coordinate.
func (p Param) value(x float64) float64 {
	low, high := p.ends()
	if p.Log {
		return p.round(low + low*math.Expm1(x*math.Log1p((high-low)/low)))
	}
	return p.round(low + math.Pow(x, p.power())*(high-low))
}

// round returns the nearest value that the parameter can take.
func (p Param) round(value float64) float64 {
	if !p.Real {
		return p.clamp(math.Floor(value + 0.5))
	}
	scale := p.Max - p.Min
	if p.Log {
		scale = min(scale, value)
	}
	decimals := max(0, int(math.Ceil(math.Log10(realSteps/scale))))
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'f', decimals, 64), 64)
	return p.clamp(value)
}

func (p Param) clamp(value float64) float64 { return min(max(value, p.Min), p.Max) }
