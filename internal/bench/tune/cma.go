package tune

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"
)

const (
	// maxStep is as wide as a search of the unit cube can usefully be.
	maxStep = 0.5
	// minStep is finer than any value is rounded to.
	minStep = 1e-6
)

// optimiser drives gonum's CMA-ES one generation at a time, towards higher
// values. It speaks to the method directly, since optimize.Minimize hands over
// points one by one and reports only its luckiest sample. The same arguments
// and the same answers give the same points, which is how a study resumes.
//
// The library adapts a step size but samples without it, so its search never
// closes in. Here it is left to learn the shape of the distribution, in
// coordinates of its own, and each of its samples is scaled by a step size that
// follows the usual rule of cumulative step-size adaptation.
type optimiser struct {
	// centre is the mean of the distribution that the next points come from.
	centre []float64
	step   float64

	operations, results chan optimize.Task
	asked               []optimize.Task
	libraryMean         []float64
	// twin repeats the library's random draws, which the step size's rule needs
	// as they were before the covariance shaped them.
	twin    *rand.Rand
	draws   [][]float64
	weights []float64 // of the better half, best first
	path    []float64 // a fading sum of the winning draws
}

// populationFor is the usual CMA-ES population, with a floor because a bot's
// scores are noisy.
func populationFor(dimensions int) int {
	return max(8, 4+int(3*math.Log(float64(dimensions))))
}

// newOptimiser starts a search around start, with a standard deviation of
// spread on every axis. The caller must close it.
func newOptimiser(start []float64, spread float64, population int, seed uint64) *optimiser {
	n := len(start)
	o := &optimiser{
		centre: slices.Clone(start), step: spread,
		operations: make(chan optimize.Task, population), results: make(chan optimize.Task, population),
		asked: make([]optimize.Task, population), libraryMean: make([]float64, n),
		twin: rand.New(rand.NewPCG(seed, 0)), path: make([]float64, n),
	}
	for rank := range population / 2 {
		o.weights = append(o.weights, math.Log(float64(population/2)+0.5)-math.Log(float64(rank+1)))
	}
	floats.Scale(1/floats.Sum(o.weights), o.weights)

	var identity mat.Cholesky
	identity.SetFromU(mat.NewDiagDense(n, slices.Repeat([]float64{1}, n)))
	// The library divides its updates by InitStepSize, so only 1 suits its samples.
	method := &optimize.CmaEsChol{InitCholesky: &identity, InitStepSize: 1, Population: population, ForgetBest: true, Src: rand.NewPCG(seed, 0)}
	tasks := make([]optimize.Task, method.Init(n, population))
	for i := range tasks {
		tasks[i].Location = &optimize.Location{X: make([]float64, n)}
		o.draws = append(o.draws, make([]float64, n))
	}
	go method.Run(o.operations, o.results, tasks)
	return o
}

// ask returns the next generation's points.
func (o *optimiser) ask() [][]float64 {
	points := make([][]float64, len(o.asked))
	for i := range o.asked {
		o.asked[i] = <-o.operations
		points[i] = o.place(o.asked[i].X)
		for axis := range o.draws[i] {
			o.draws[i][axis] = o.twin.NormFloat64()
		}
	}
	return points
}

// place takes a point from the library's coordinates to ours.
func (o *optimiser) place(x []float64) []float64 {
	offset := floats.SubTo(make([]float64, len(x)), x, o.libraryMean)
	return floats.AddScaledTo(offset, o.centre, o.step, offset)
}

// tell takes the value of each point, and reports whether the search can go on.
// The library is given ranks, since NaN breaks its sorting; here NaN is the worst.
func (o *optimiser) tell(values []float64) bool {
	order := make([]int, len(values))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(values[b], values[a]) })
	// The library keeps its mean to itself, so it is computed again here.
	mean, draw := make([]float64, len(o.centre)), make([]float64, len(o.centre))
	for rank, i := range order {
		if o.asked[i].F = float64(rank); rank < len(o.weights) {
			floats.AddScaled(mean, o.weights[rank], o.asked[i].X)
			floats.AddScaled(draw, o.weights[rank], o.draws[i])
		}
	}
	o.centre, o.libraryMean = o.place(mean), mean
	o.adaptStep(draw)
	for _, task := range o.asked {
		o.results <- task
	}
	task := <-o.operations
	if task.Op != optimize.MajorIteration || o.step < minStep {
		return false
	}
	o.results <- task
	return true
}

// adaptStep lengthens the step while the winning draws keep one direction, and
// shortens it when they cancel out.
func (o *optimiser) adaptStep(draw []float64) {
	n, parents := float64(len(draw)), 1/floats.Dot(o.weights, o.weights)
	rate := (parents + 2) / (n + parents + 5)
	damping := 1 + 2*max(0, math.Sqrt((parents-1)/(n+1))-1) + rate
	byChance := math.Sqrt(n) * (1 - 1/(4*n) + 1/(21*n*n))
	floats.Scale(1-rate, o.path)
	floats.AddScaled(o.path, math.Sqrt(rate*(2-rate)*parents), draw)
	o.step = min(o.step*math.Exp(rate/damping*(floats.Norm(o.path, 2)/byChance-1)), maxStep)
}

func (o *optimiser) close() {
	o.results <- optimize.Task{Op: optimize.PostIteration}
	close(o.results)
	for range o.operations {
		// The method closes the channel as it ends.
	}
}
