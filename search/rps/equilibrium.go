package rps

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize/convex/lp"
)

const (
	// simplexTolerance is the reduced cost at which the simplex method stops.
	simplexTolerance = 1e-12
	// nudge is the size of the offsets that keep the simplex method from
	// cycling among the many ties that a table of wins and losses has.
	nudge = 1e-9
	// maxExploit is the most, as a share of the largest payoff, that rounding
	// may leave to a best response.
	maxExploit = 1e-7
)

// Equilibrium returns the probability of each move in a mixed strategy against
// which no opponent gains on average. If there are several, it returns one.
//
// Payoffs are shifted to be positive, giving a matrix B. The y ≥ 0 of the
// largest sum with By ≤ 1, scaled to sum to 1, then holds every reply to the
// value of the game, which by symmetry is 0.
func (r *Rules) Equilibrium() ([]float64, error) {
	n, stake := len(r.names), r.stake()
	objective, limits, slacks := make([]float64, 2*n), make([]float64, n), make([]int, n)
	constraints := mat.NewDense(n, 2*n, nil)
	offsets := rand.New(rand.NewPCG(0, 0))
	for i, row := range r.payoff {
		for j, payoff := range row {
			constraints.Set(i, j, 2+payoff/stake)
		}
		objective[i], limits[i], slacks[i] = -1, 1+nudge*offsets.Float64(), n+i
		constraints.Set(i, slacks[i], 1)
	}
	_, solution, err := lp.Simplex(objective, constraints, limits, simplexTolerance, slacks)
	if err != nil {
		return nil, fmt.Errorf("solving the rules: %w", err)
	}

	// Solving again on the chosen columns takes the offsets back out.
	mix := polish(constraints, solution)[:n]
	for move, y := range mix {
		if y < simplexTolerance {
			mix[move] = 0
		}
	}
	floats.Scale(1/floats.Sum(mix), mix)
	if _, gain := r.bestResponse(mix); !(gain <= maxExploit*stake) {
		return nil, errors.New("solving the rules: the payoffs differ too much in size for an accurate answer")
	}
	return mix, nil
}

// polish returns the solution of constraints·x = 1 that uses the same columns
// as rough, or rough itself if there is no such solution with x ≥ 0.
func polish(constraints *mat.Dense, rough []float64) []float64 {
	var used []int
	for column, x := range rough {
		if x != 0 {
			used = append(used, column)
		}
	}
	rows, _ := constraints.Dims()
	basis, ones := mat.NewDense(rows, len(used), nil), make([]float64, rows)
	for i, column := range used {
		basis.SetCol(i, mat.Col(nil, column, constraints))
	}
	floats.AddConst(1, ones)
	var x mat.VecDense
	if err := x.SolveVec(basis, mat.NewVecDense(rows, ones)); err != nil || mat.Min(&x) < -simplexTolerance {
		return rough
	}
	exact := make([]float64, len(rough))
	for i, column := range used {
		exact[column] = x.AtVec(i)
	}
	return exact
}
