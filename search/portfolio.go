package search

import (
	"github.com/lambdalifter/lifter/search/internal/greedy"
	"github.com/lambdalifter/lifter/search/internal/job"
)

var strategies = map[Strategy]func(*job.Job) error{
	Auto:   runGreedy,
	Beam:   runGreedy,
	AStar:  runGreedy,
	Greedy: runGreedy,
}

func runGreedy(j *job.Job) error {
	return j.RunAlone(job.Unlimited, func(w *job.Worker) { greedy.Walk(j.Map, w) })
}
