package job

import "sync"

// meetEvery is the most nodes of one worker between two meetings, under a budget.
const meetEvery = 1 << 15

// meeting is a barrier that workers may leave for good. The job's mutex guards it.
type meeting struct {
	members, present int
	round            int
	every            int64 // under a budget: a worker's nodes until the next one
	over             sync.Cond
}

// attend waits for the other workers of the run, or leaves them. The last to come publishes
// everyone's routes in the workers' order, and waits for the next turn if this one is over.
func (j *Job) attend(leave bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	m := &j.meeting
	if leave {
		m.members--
	} else {
		m.present++
	}
	if m.present < m.members {
		for round := m.round; !leave && round == m.round; {
			m.over.Wait()
		}
		return
	}
	defer func() {
		m.present = 0
		m.round++
		m.over.Broadcast()
	}()
	for _, w := range j.workers {
		j.publish(w.own)
	}
	if j.Nodes() >= j.turnEnd && !j.Done() {
		j.mu.Unlock()
		j.pause()
		j.mu.Lock()
	}
	j.allot()
}

// allot fits the time of the next meeting to the turn, and the workers' shares to what other players have left of the budget.
func (j *Job) allot() {
	if members := int64(j.meeting.members); j.Budget > 0 && members > 0 {
		j.meeting.every = min((j.turnEnd-j.Nodes()+members-1)/members, meetEvery)
		for _, w := range j.workers {
			w.share = min(w.share, (j.Budget-j.total.Load()+members-1)/members)
		}
	}
}
