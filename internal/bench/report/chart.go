package report

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// The room around a chart's plot, in CSS pixels.
const (
	chartTop    = 12
	chartBottom = 28
	letterWidth = 7
)

// chart is the geometry that the template "chart" draws. Places across are in
// percent of the plot's width and places down are in pixels, so that the plot
// stretches with the window and its text keeps its size.
type chart struct {
	Label               string // for readers who cannot see it
	Height, Top, Bottom float64
	Margin              float64 // on the left, for the labels
	XTicks, YTicks      []tick
	Paths               []path
	Dots                []dot
	Named               bool // whether the ticks across are names, none of which can be guessed
	x, y                span
}

// span is the values at the two ends of an axis.
type span struct{ low, high float64 }

// point is a place in a chart's own values.
type point struct{ x, y float64 }

type tick struct {
	At         float64
	Text, More string
}

type path struct{ Class, Outline string }

type dot struct {
	Class, Title string
	X, Y, Radius float64
}

// newChart returns a chart whose vertical axis covers ys, in round steps.
func newChart(label string, height float64, x span, ys []float64, format func(float64) string) *chart {
	c := &chart{Label: label, Height: height, Top: chartTop, Bottom: height - chartBottom, x: x}
	low, high := slices.Min(ys), slices.Max(ys)
	if margin := max(math.Abs(high)/100, 1); high-low < margin/100 {
		low, high = low-margin, high+margin
	}
	step := roundStep((high - low) / (height / 55))
	c.y = span{math.Floor(low/step) * step, math.Ceil(high/step) * step}
	for _, value := range multiples(c.y, step) {
		text := format(value)
		c.YTicks = append(c.YTicks, tick{At: c.place(point{y: value}).y, Text: text})
		c.Margin = max(c.Margin, float64(len(text)+1)*letterWidth)
	}
	return c
}

// roundStep returns the least of 1, 2 or 5 times a power of ten that is not below least.
func roundStep(least float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(least)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= least {
			return factor * power
		}
	}
	return 10 * power
}

// multiples returns the multiples of step in s.
func multiples(s span, step float64) (values []float64) {
	const slack, most = 1e-9, 20
	for n := math.Ceil(s.low/step - slack); n <= s.high/step+slack && len(values) < most; n++ {
		values = append(values, n*step+0) // Adding 0 turns -0 into 0.
	}
	return values
}

// place returns where a point is drawn, to a tenth of a unit.
func (c *chart) place(p point) point {
	along := func(value float64, s span, from, to float64) float64 {
		return math.Round((from+(value-s.low)/(s.high-s.low)*(to-from))*10) / 10
	}
	return point{along(p.x, c.x, 0, 100), along(p.y, c.y, c.Bottom, c.Top)}
}

func (c *chart) tick(x float64, text, more string) {
	c.XTicks = append(c.XTicks, tick{c.place(point{x: x}).x, text, more})
}

// Minor reports whether a narrow chart leaves out the label of a tick across.
// That is every other one of three or more, and never the last.
func (c *chart) Minor(index int) bool {
	return !c.Named && len(c.XTicks) > 2 && (len(c.XTicks)-index)%2 == 0
}

func (c *chart) path(class string, points ...point) {
	var outline []string
	for _, p := range points {
		at := c.place(p)
		outline = append(outline, fmt.Sprintf("%g %g", at.x, at.y))
	}
	c.Paths = append(c.Paths, path{class, "M" + strings.Join(outline, "L")})
}

func (c *chart) dot(class string, p point, radius float64, title string) {
	at := c.place(p)
	c.Dots = append(c.Dots, dot{class, title, at.x, at.y, radius})
}
