package search

import (
	"github.com/lambdalifter/lifter/search/internal/astar"
	"github.com/lambdalifter/lifter/search/internal/beam"
	"github.com/lambdalifter/lifter/search/internal/greedy"
	"github.com/lambdalifter/lifter/search/internal/job"
)

var strategies = map[Strategy]func(*job.Job) error{
	Auto:   runAuto,
	Beam:   runBeam,
	AStar:  runAStar,
	Greedy: runGreedy,
}

func runGreedy(j *job.Job) error {
	return j.RunAlone(job.Unlimited, func(w *job.Worker) { greedy.Walk(j.Map, w) })
}

func runBeam(j *job.Job) error {
	if j.Map.Size() > 15000 {
		return runGreedy(j)
	}
	return beam.New(j, j.Map.Simplified()).Run(job.Unlimited)
}

func runAStar(j *job.Job) error {
	if err := runGreedy(j); err != nil || j.Map.Size() > 15000 {
		return err
	}
	return astar.New(j, j.Map.Simplified(), j.Memory).Run(job.Unlimited)
}

func runAuto(j *job.Job) error {
	if err := runGreedy(j); err != nil || j.Map.Size() > 15000 || j.Done() {
		return err
	}
	m := j.Map.Simplified()
	b := beam.New(j, m)
	if err := b.Run(200_000); err != nil || j.Done() {
		return err
	}
	a := astar.New(j, m, j.Memory/2)
	for !j.Done() {
		if err := a.Run(200_000); err != nil {
			return err
		}
		if err := b.Run(200_000); err != nil {
			return err
		}
	}
	return nil
}
