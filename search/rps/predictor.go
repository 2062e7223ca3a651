package rps

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

const (
	// levels is how far second-guessing goes: the cue's move, the answer to
	// it, and the answer to that.
	levels = 3
	// levelPrior is the weight, in throws, of knowing nothing about the level.
	levelPrior = 0.5
	// tablePrior is the weight, in throws, of the levels against a cue's own table.
	tablePrior = 4
	// doubt is the share of trust spread evenly again after each throw, so
	// that a change of strategy is noticed.
	doubt = 0.002
	// formMemory is how much of its recent form the advice keeps each throw.
	formMemory = 0.98
	// worstForm is the recent loss, in largest payoffs, at which the advice is
	// no longer followed.
	worstForm = -5
)

// memories are how much of its counts a theory keeps each throw.
var memories = []float64{1, 0.9}

// A Predictor is a Player that learns its opponent.
//
// It holds many theories, each that the opponent's move depends on one cue from
// the history. It trusts each in proportion to the probability that it gave to
// the moves so far, and throws the best response to their blended forecast.
// That makes the Predictor itself predictable, so while this advice has been
// losing it throws the equilibrium mix instead.
type Predictor struct {
	rules       *Rules
	answers     []Move
	stake       float64
	equilibrium distuv.Categorical

	history  []throw
	cues     []cue
	theories [][]theory // for each cue
	blend    []float64

	advice Move
	gain   float64 // that advice is expected to make
	form   float64 // what the advice has made lately
}

// NewPredictor returns a Predictor for one match. The same seed and the same
// opposing moves give the same play.
func NewPredictor(rules *Rules, seed uint64) (*Predictor, error) {
	mix, err := rules.Equilibrium()
	if err != nil {
		return nil, err
	}
	moves := len(mix)
	p := &Predictor{
		rules:       rules,
		answers:     rules.answers(),
		stake:       rules.stake(),
		equilibrium: distuv.NewCategorical(mix, newRandom(seed, "predictor")),
		cues:        newCues(moves),
		blend:       make([]float64, moves),
	}
	p.theories = make([][]theory, len(p.cues))
	for i := range p.theories {
		for _, memory := range memories {
			p.theories[i] = append(p.theories[i], newTheory(moves, memory))
		}
	}
	return p, nil
}

// Throw chooses the next move.
func (p *Predictor) Throw() Move {
	if p.gain <= maxExploit*p.stake || p.form < worstForm {
		return Move(p.equilibrium.Rand())
	}
	return p.advice
}

// Observe learns from a throw, and prepares the next.
func (p *Predictor) Observe(own, other Move) {
	if len(p.history) > 0 {
		p.learn(other)
	}
	if len(p.history) == 2*window {
		p.history = append(p.history[:0], p.history[window:]...)
	}
	p.history = append(p.history, throw{us: own, them: other})

	clear(p.blend)
	for i, cue := range p.cues {
		move := cue(p.history)
		for j := range p.theories[i] {
			t := &p.theories[i][j]
			t.predict(move, p.answers)
			floats.AddScaled(p.blend, t.trust, t.forecast)
		}
	}
	p.advice, p.gain = p.rules.bestResponse(p.blend)
}

func (p *Predictor) learn(actual Move) {
	p.form = formMemory*p.form + p.rules.Payoff(p.advice, actual)/p.stake
	even := doubt / float64(len(p.cues)*len(memories))
	for i := range p.theories {
		for j := range p.theories[i] {
			t := &p.theories[i][j]
			t.trust = (1-doubt)*t.trust*t.forecast[actual]/p.blend[actual] + even
			t.learn(actual)
		}
	}
}

// A theory forecasts the opponent's move from one cue. At first it only asks
// how many times the opponent second-guesses the cue, which takes few throws
// to learn. With more throws its table of what followed each cue takes over.
type theory struct {
	memory   float64
	trust    float64
	atLevel  [levels + 1]float64 // throws explained by each level, and by none
	followed [][]float64         // by the cue's move, then the opponent's

	cue      Move
	guesses  [levels]Move
	forecast []float64
}

func newTheory(moves int, memory float64) theory {
	t := theory{memory: memory, trust: 1, forecast: make([]float64, moves)}
	for range moves {
		t.followed = append(t.followed, make([]float64, moves))
	}
	return t
}

func (t *theory) predict(cue Move, answers []Move) {
	t.cue = cue
	weight := tablePrior / (floats.Sum(t.atLevel[:]) + levelPrior)
	copy(t.forecast, t.followed[cue])
	floats.AddConst(weight*(t.atLevel[levels]+levelPrior)/float64(len(t.forecast)), t.forecast)
	for level := range levels {
		t.guesses[level] = cue
		t.forecast[cue] += weight * t.atLevel[level]
		cue = answers[cue]
	}
	floats.Scale(1/floats.Sum(t.forecast), t.forecast)
}

func (t *theory) learn(actual Move) {
	level := 0
	for level < levels && t.guesses[level] != actual {
		level++
	}
	floats.Scale(t.memory, t.atLevel[:])
	t.atLevel[level]++
	floats.Scale(t.memory, t.followed[t.cue])
	t.followed[t.cue][actual]++
}
