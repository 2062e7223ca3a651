package tune

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

func column(points [][]float64, axis int) (values []float64) {
	for _, point := range points {
		values = append(values, point[axis])
	}
	return values
}

// orderBy returns the indices of the points, highest value first.
func orderBy(points [][]float64, value func([]float64) float64) []int {
	values, order := make([]float64, len(points)), make([]int, len(points))
	for i, point := range points {
		values[i] = -value(point)
	}
	floats.Argsort(values, order)
	return order
}

func TestOptimiserSpreadsAsAskedAndKnowsItsCentre(t *testing.T) {
	const spread, population = 0.05, 2000
	o := newOptimiser([]float64{0.3, 0.7}, spread, population, 1)
	defer o.close()
	points := o.ask()
	if mean, got := stat.MeanStdDev(column(points, 1), nil); math.Abs(mean-0.7) > 1e-9 || math.Abs(got-spread) > spread/10 {
		t.Errorf("the first generation is %.3f ± %.3f, want 0.7 ± %v", mean, got, spread)
	}
	o.tell(points, orderBy(points, func(x []float64) float64 { return x[0] }))
	if mean := stat.Mean(column(o.ask(), 0), nil); o.centre[0] < 0.3+spread/2 || math.Abs(mean-o.centre[0]) > 1e-9 {
		t.Errorf("the second generation lies around %.3f, and the centre is %.3f", mean, o.centre[0])
	}
}

// The library alone is still about 0.3 away after as many generations.
func TestOptimiserClosesIn(t *testing.T) {
	for name, stretch := range map[string]float64{"round": 1, "ten times steeper on some axes": 10} {
		for _, n := range []int{1, 4, 16} {
			optimum := slices.Repeat([]float64{0.2, 0.9, 0.4, 0.6}, 4)[:n]
			o := newOptimiser(slices.Repeat([]float64{0.5}, n), 0.15, populationFor(n), 1)
			for generation := 0; generation < 100*int(math.Sqrt(stretch)); generation++ {
				points := o.ask()
				if points == nil {
					break
				}
				o.tell(points, orderBy(points, func(x []float64) (value float64) {
					for axis := range x {
						value -= math.Pow((x[axis]-optimum[axis])*math.Pow(stretch, float64(axis%2)), 2)
					}
					return value
				}))
			}
			o.close()
			if distance := floats.Distance(o.centre, optimum, 2); !(distance < 0.02) {
				t.Errorf("%s, %d axes: the centre is %v from the optimum", name, n, distance)
			}
		}
	}
}
