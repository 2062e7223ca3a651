package tune

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/stat"
)

func column(points [][]float64, axis int) (values []float64) {
	for _, point := range points {
		values = append(values, point[axis])
	}
	return values
}

// If this fails, the library has changed, and newOptimiser needs a fresh look.
func TestLibraryIgnoresStepSizeAndStart(t *testing.T) {
	var points [][]float64
	problem := optimize.Problem{Func: func(x []float64) float64 {
		points = append(points, slices.Clone(x))
		return x[0] * x[0]
	}}
	method := &optimize.CmaEsChol{InitStepSize: 0.01, Population: 500, Src: rand.NewPCG(1, 1)}
	if _, err := optimize.Minimize(problem, []float64{0.5}, &optimize.Settings{FuncEvaluations: 500}, method); err != nil {
		t.Fatal(err)
	}
	if spread := stat.StdDev(column(points, 0), nil); math.Abs(spread-1) > 0.1 {
		t.Errorf("the first generation's spread is %.3f, where it used to be 1 whatever the step size", spread)
	}
	if slices.Contains(column(points, 0), 0.5) {
		t.Error("the library now evaluates its start")
	}
}

func TestOptimiserSpreadsAsAskedAndKnowsItsCentre(t *testing.T) {
	const spread, population = 0.05, 2000
	o := newOptimiser([]float64{0.3, 0.7}, spread, population, 1)
	defer o.close()
	points := o.ask()
	if mean, got := stat.MeanStdDev(column(points, 1), nil); math.Abs(mean-0.7) > spread/10 || math.Abs(got-spread) > spread/10 {
		t.Errorf("the first generation is %.3f ± %.3f, want 0.7 ± %v", mean, got, spread)
	}
	for i, point := range points {
		if want := 0.7 + spread*o.draws[i][1]; math.Abs(point[1]-want) > 1e-12 {
			t.Fatalf("point %d is at %v, and the twin's draw puts it at %v", i, point[1], want)
		}
	}
	o.tell(column(points, 0))
	mean, got := stat.MeanStdDev(column(o.ask(), 0), nil)
	if o.centre[0] < 0.3+spread/2 || math.Abs(mean-o.centre[0]) > got/10 {
		t.Errorf("the second generation is %.3f ± %.3f, and the centre %.3f", mean, got, o.centre[0])
	}
}

// The library alone is still about 0.3 away after as many generations.
func TestOptimiserClosesInDespiteNaN(t *testing.T) {
	optimum := slices.Repeat([]float64{0.2, 0.9, 0.4, 0.6}, 4)
	o := newOptimiser(slices.Repeat([]float64{0.5}, len(optimum)), 0.15, populationFor(len(optimum)), 1)
	defer o.close()
	for generation := range 100 {
		var values []float64
		for _, point := range o.ask() {
			values = append(values, -floats.Distance(point, optimum, 2))
		}
		values[generation%len(values)] = math.NaN()
		if !o.tell(values) {
			break
		}
	}
	if distance := floats.Distance(o.centre, optimum, 2); !(distance < 0.02) {
		t.Errorf("the centre %v is %v from the optimum", o.centre, distance)
	}
}
