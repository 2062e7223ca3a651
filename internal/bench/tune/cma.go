package tune

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"
)

const (
	// maxStep is as wide as a search of the unit cube can usefully be.
	maxStep = 0.5
	// minStep is finer than any value is rounded to.
	minStep = 1e-6
	// maxGrowth is the most that the step is multiplied by in one generation.
	maxGrowth = 2
)

// optimiser is CMA-ES, run one generation at a time. It speaks to gonum's
// method through the optimize.Method interface, since optimize.Minimize hands
// over points one by one and reports only its luckiest sample.
//
// The library tells neither its mean nor its step size, and on its own it
// closes in far too slowly for a few dozen generations. So it supplies only the
// shape of each generation: its samples are moved to lie around a centre, and
// scaled to a step size, that are kept here. Nothing depends on how it draws
// them, or on their place and scale.
//
// The step follows the usual rule of cumulative step-size adaptation, but
// without undoing the shape first. That misjudges the step once the shape is
// very long and thin, which takes hundreds of generations.
type optimiser struct {
	// centre is the mean of the next generation's points.
	centre []float64
	// step is their standard deviation, averaged over the axes.
	step    float64
	weights []float64 // of the better half, best first
	path    []float64 // a fading sum of the centre's moves

	operations, results chan optimize.Task
	asked               []optimize.Task
}

// populationFor is the usual CMA-ES population, with a floor because a bot's
// scores are noisy.
func populationFor(dimensions int) int {
	return max(8, 4+int(3*math.Log(float64(dimensions))))
}

// newOptimiser starts a search around start, with a step size of spread. The
// caller must close it.
func newOptimiser(start []float64, spread float64, population int, seed uint64) *optimiser {
	n := len(start)
	o := &optimiser{
		centre: slices.Clone(start), step: spread, path: make([]float64, n),
		operations: make(chan optimize.Task, population), results: make(chan optimize.Task, population),
		asked: make([]optimize.Task, population),
	}
	for rank := range population / 2 {
		o.weights = append(o.weights, math.Log(float64(population/2)+0.5)-math.Log(float64(rank+1)))
	}
	floats.Scale(1/floats.Sum(o.weights), o.weights)

	method := &optimize.CmaEsChol{InitStepSize: 1, Population: population, StopLogDet: math.NaN(), ForgetBest: true, Src: rand.NewPCG(seed, 0)}
	tasks := make([]optimize.Task, method.Init(n, population))
	for i := range tasks {
		tasks[i].Location = &optimize.Location{X: make([]float64, n)}
	}
	go method.Run(o.operations, o.results, tasks)
	return o
}

// ask returns the next generation's points, or nil if the search is over.
func (o *optimiser) ask() [][]float64 {
	points, mean := make([][]float64, 0, len(o.asked)), make([]float64, len(o.centre))
	for len(points) < len(o.asked) {
		switch task := <-o.operations; task.Op {
		case optimize.FuncEvaluation:
			o.asked[len(points)] = task
			points = append(points, slices.Clone(task.X))
			floats.AddScaled(mean, 1/float64(len(o.asked)), task.X)
		case optimize.MethodDone:
			return nil
		default:
			o.results <- task
		}
	}
	var squares float64
	for _, point := range points {
		floats.Sub(point, mean)
		squares += floats.Dot(point, point)
	}
	deviation := math.Sqrt(squares / float64((len(points)-1)*len(mean)))
	if !(deviation > 0) || math.IsInf(deviation, 0) || o.step < minStep {
		return nil
	}
	for _, point := range points {
		floats.AddScaledTo(point, o.centre, o.step/deviation, point)
	}
	return points
}

// tell takes the generation's points, and their indices from best to worst. A
// point may stand in for the one that ask gave.
func (o *optimiser) tell(points [][]float64, order []int) {
	centre := make([]float64, len(o.centre))
	for rank, i := range order {
		if o.asked[i].F = float64(rank); rank < len(o.weights) {
			floats.AddScaled(centre, o.weights[rank], points[i])
		}
	}
	o.adaptStep(floats.SubTo(make([]float64, len(centre)), centre, o.centre))
	o.centre = centre
	for _, task := range o.asked {
		o.results <- task
	}
}

// adaptStep lengthens the step while the centre's moves keep one direction, and
// shortens it when they cancel out.
func (o *optimiser) adaptStep(move []float64) {
	n, parents := float64(len(move)), 1/floats.Dot(o.weights, o.weights)
	rate := (parents + 2) / (n + parents + 5)
	damping := 1 + 2*max(0, math.Sqrt((parents-1)/(n+1))-1) + rate
	// Were the order random, a move would have this deviation on each axis, and the path this length.
	moveByChance := o.step * math.Sqrt(1/parents-1/float64(len(o.asked)))
	pathByChance := math.Sqrt(n) * (1 - 1/(4*n) + 1/(21*n*n))
	floats.Scale(1-rate, o.path)
	floats.AddScaled(o.path, math.Sqrt(rate*(2-rate))/moveByChance, move)
	growth := math.Exp(rate / damping * (floats.Norm(o.path, 2)/pathByChance - 1))
	o.step = min(o.step*min(growth, maxGrowth), maxStep)
}

func (o *optimiser) close() {
	o.results <- optimize.Task{Op: optimize.PostIteration}
	close(o.results)
	for range o.operations {
		// The method closes the channel as it ends.
	}
}
