package search

import (
	"errors"
	"slices"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/search/internal/harvest"
	"github.com/lambdalifter/lifter/search/internal/job"
)

// The portfolio goes in rounds, which grow with the work done. These nodes are for every two workers.
const (
	firstRound = 32_000
	lastRound  = 512_000
	roundPart  = 4    // a round is one part in so many of the work before it
	leastTurn  = 4000 // a strategy saves up until it has so many
)

// member is a strategy in a portfolio.
type member struct {
	entry
	player *job.Player
	credit int64 // nodes that it has been dealt and has not spent
	ended  bool
	record
}

// portfolio shares a job's time between strategies. It deals each round's nodes in
// proportion to their claims, and each then plays for what it has been dealt.
type portfolio struct {
	standing
	members []*member
}

// runPortfolio plays until the job is done or every strategy has ended, and returns the work of those that played.
func runPortfolio(j *job.Job, entries []entry) (played []Work, err error) {
	p := newPortfolio(j, entries)
	for err == nil && !j.Done() && p.deal() {
		for _, m := range p.members {
			if err == nil && !m.ended && m.credit >= p.scaled(leastTurn) && !j.Done() {
				err = p.play(m)
			}
		}
	}
	for _, m := range p.members {
		if !m.player.Begun() {
			continue
		}
		for !m.ended {
			err = errors.Join(err, p.play(m))
		}
		played = append(played, Work{m.name, m.player.Nodes()})
	}
	return played, err
}

func newPortfolio(j *job.Job, entries []entry) *portfolio {
	p := &portfolio{standing: standing{Job: j, chased: harvest.Chased(j.Map)}}
	var parts int64
	for _, e := range entries {
		parts += e.memory
	}
	for i, e := range entries {
		m := &member{entry: e, player: j.NewPlayer(uint32(i), func(own *job.Job) job.Strategy {
			return e.start(own, j.Memory*e.memory/max(parts, 1))
		})}
		if e.waits == nil {
			m.credit = p.scaled(leastTurn)
		}
		if e.trial != nil {
			m.credit = max(e.trial(j), m.credit)
		}
		p.members = append(p.members, m)
	}
	return p
}

// scaled fits nodes that are meant for two workers to the job's.
func (p *portfolio) scaled(nodes int64) int64 { return nodes * int64(max(p.Workers/2, 1)) }

// deal shares out the nodes of a round, and reports whether anyone is left to play.
func (p *portfolio) deal() bool {
	round := min(max(p.TotalNodes()/roundPart, p.scaled(firstRound)), p.scaled(lastRound))
	claims, sum := p.claims()
	for i, m := range p.members {
		m.credit += round * claims[i] / max(sum, 1)
	}
	return sum > 0
}

// claims is the rule for turns. A strategy claims a floor, so that none starves; what the table
// gives it on such a mine; and a bonus if it has lately gained more for its work than the others,
// or if it can end the search with a proof.
func (p *portfolio) claims() (claims []int64, sum int64) {
	weight := func(id heuristic.Weight) int64 { return int64(p.Weights.Of(id)) }
	merits := p.merits()
	p.earlier = p.Best().Score
	for _, m := range p.members {
		p.earlier -= m.since(p.TotalNodes() / 2).gain
	}
	for i, m := range p.members {
		claim := weight(heuristic.TurnsFloor) + int64(merits[i]*float64(weight(heuristic.TurnsMerit)))
		if m.claim != nil {
			claim += m.claim(p.standing)
		}
		othersSinceGain := p.TotalNodes() - p.lastGain - m.nodesSince(p.lastGain)
		if m.player.CanProveWithin(weight(heuristic.TurnsPatience) * othersSinceGain) {
			claim += weight(heuristic.TurnsProof)
		}
		if m.ended || m.waits != nil && m.waits(p.standing) && slices.ContainsFunc(p.members, func(other *member) bool { return other.waits == nil && !other.ended }) {
			claim = 0
		}
		claims, sum = append(claims, claim), sum+claim
	}
	return claims, sum
}

// merits returns each member's part, from 0 to 1, of what has been gained for a node in the later half
// of the work. The parts go by the squares of those rates, and shrink when the gains are slight.
func (p *portfolio) merits() []float64 {
	const slightPart = 100 // of what is at stake
	now, best := p.TotalNodes(), p.Best().Score
	slight := float64(max(min(p.Bound()-best, best), 1)) / slightPart / float64(now+1)
	merits, sum := make([]float64, len(p.members)), float64(slight*slight)
	for i, m := range p.members {
		if rate := m.rateSince(now / 2); !m.ended {
			merits[i] = float64(rate * rate) // rounded here, so that no processor fuses it with the sum
			sum += merits[i]
		}
	}
	for i := range merits {
		merits[i] /= sum
	}
	return merits
}

// play gives a member its turn, and records what came of it.
func (p *portfolio) play(m *member) error {
	score, nodes := p.Best().Score, m.player.Nodes()
	err := m.player.Play(m.credit)
	best := p.Best()
	t := turn{end: p.TotalNodes(), nodes: m.player.Nodes() - nodes, gain: best.Score - score}
	m.record, m.credit, m.ended = append(m.record, t), m.credit-t.nodes, err != nil
	if t.gain > 0 {
		p.lastGain = t.end
		if p.winner == "" && job.BeatsAborts(p.Map, best.Route, best.Score) {
			p.winner = m.name
		}
	}
	if errors.Is(err, job.ErrExhausted) {
		return nil
	}
	return err
}
