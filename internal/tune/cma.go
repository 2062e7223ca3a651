package tune

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"
)

// optimiser drives gonum's CMA-ES one generation at a time, towards higher
// values. It speaks to the method directly, since optimize.Minimize hands over
// points one by one and reports only its luckiest sample. The same arguments
// and the same answers give the same points, which is how a study resumes.
type optimiser struct {
	operations chan optimize.Task
	results    chan optimize.Task
	asked      []optimize.Task
	// centre is the mean of the distribution that the next points come from.
	centre []float64
}

// populationFor is the usual CMA-ES population, with a floor because a bot's
// scores are noisy.
func populationFor(dimensions int) int {
	return max(8, 4+int(3*math.Log(float64(dimensions))))
}

// newOptimiser starts a search around start, with a standard deviation of
// spread on every axis. The caller must close it.
func newOptimiser(start []float64, spread float64, population int, seed uint64) *optimiser {
	var cholesky mat.Cholesky
	cholesky.SetFromU(mat.NewDiagDense(len(start), slices.Repeat([]float64{spread}, len(start))))
	method := &optimize.CmaEsChol{
		// The library samples from the covariance alone, and divides its updates
		// by the step size. So the spread goes in the former, and the latter is 1.
		InitCholesky: &cholesky,
		InitStepSize: 1,
		Population:   population,
		ForgetBest:   true,
		Src:          rand.NewPCG(seed, 0),
	}
	tasks := make([]optimize.Task, method.Init(len(start), population))
	for i := range tasks {
		tasks[i].Location = &optimize.Location{X: slices.Clone(start)}
	}
	o := &optimiser{
		operations: make(chan optimize.Task, population),
		results:    make(chan optimize.Task, population),
		asked:      make([]optimize.Task, population),
		centre:     slices.Clone(start),
	}
	go method.Run(o.operations, o.results, tasks)
	return o
}

// ask returns the next generation's points, which are valid until tell.
func (o *optimiser) ask() [][]float64 {
	points := make([][]float64, len(o.asked))
	for i := range o.asked {
		o.asked[i] = <-o.operations
		points[i] = o.asked[i].X
	}
	return points
}

// tell takes the value of each point, and reports whether the search can go on.
// NaN, which the library cannot rank, counts as the worst.
func (o *optimiser) tell(values []float64) bool {
	for i, task := range o.asked {
		task.F = -values[i]
		if math.IsNaN(task.F) {
			task.F = math.Inf(1)
		}
	}
	o.recentre()
	for _, task := range o.asked {
		o.results <- task
	}
	task := <-o.operations
	if task.Op != optimize.MajorIteration {
		return false
	}
	o.results <- task
	return true
}

// recentre repeats the library's weighted mean of the better half, which it
// keeps to itself.
func (o *optimiser) recentre() {
	costs, order := make([]float64, len(o.asked)), make([]int, len(o.asked))
	for i, task := range o.asked {
		costs[i] = task.F
	}
	floats.ArgsortStable(costs, order)
	parents, total := len(order)/2, 0.0
	clear(o.centre)
	for rank, i := range order[:parents] {
		weight := math.Log(float64(parents)+0.5) - math.Log(float64(rank+1))
		floats.AddScaled(o.centre, weight, o.asked[i].X)
		total += weight
	}
	floats.Scale(1/total, o.centre)
}

func (o *optimiser) close() {
	o.results <- optimize.Task{Op: optimize.PostIteration}
	close(o.results)
	for range o.operations {
		// The method closes the channel as it ends.
	}
}
