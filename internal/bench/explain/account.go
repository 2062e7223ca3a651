package explain

import "github.com/lambdalifter/lifter/sim"

// The ways of losing points other than by missing a lambda.
const (
	// OtherLambdas are those that the route has and the other lacks, so the points are negative.
	OtherLambdas Cause = "other lambdas"
	NoWin        Cause = "no win"
	Death        Cause = "death"
	ExtraSteps   Cause = "steps"
	// BotFailed is the whole gap of a case in which the bot crashed or was killed.
	BotFailed Cause = "bot failed"
)

// Causes lists every cause, in the order for a table.
var Causes = []Cause{Buried, Flooded, OutOfAir, Overgrown, Destroyed, ShutOff, Left, OtherLambdas, NoWin, Death, ExtraSteps, BotFailed}

// Account divides the gap between a route and another score among the causes.
type Account struct {
	Score int `json:"score"`
	Gap   int `json:"gap"`
	// Points add up to Gap. They are negative where the route did better.
	Points map[Cause]int `json:"points"`
}

// Add sums another account into a.
func (a *Account) Add(other Account) {
	if a.Points == nil {
		a.Points = make(map[Cause]int)
	}
	a.Score += other.Score
	a.Gap += other.Gap
	for cause, points := range other.Points {
		a.Points[cause] += points
	}
}

// Forfeit returns the account of a case that scored 0 against the same score.
func (a Account) Forfeit() Account {
	return Account{Score: a.Score, Gap: a.Score, Points: map[Cause]int{BotFailed: a.Score}}
}

// Costliest returns the cause that lost most, or "" if none lost anything.
func (a Account) Costliest() (costliest Cause) {
	for _, cause := range Causes {
		if a.Points[cause] > a.Points[costliest] {
			costliest = cause
		}
	}
	return costliest
}

// tally is a score in its parts.
type tally struct {
	has     func(index int) bool // whether a lambda was collected
	lambdas int
	outcome sim.Outcome
}

// premium returns what an outcome added to the worth of the lambdas, if it is of the kind asked for.
func (t tally) premium(applies bool, points int) int {
	if !applies {
		return 0
	}
	return (points - sim.AbortPoints) * t.lambdas
}

func (t tally) winPremium() int   { return t.premium(t.outcome == sim.Win, sim.WinPoints) }
func (t tally) deathPremium() int { return t.premium(t.outcome.Dead(), sim.DeathPoints) }

func (h *history) tally() tally {
	return tally{func(i int) bool { return h.lambdas[i].collected }, h.end.Collected(), h.end.Outcome()}
}

// tallyOf takes a bare score to have every lambda, if only a win scores so much,
// and otherwise to lack as many of those never in reach as it can afford.
func (h *history) tallyOf(other Best, goals []*goal) tally {
	if other.Route != nil {
		return record(h.m, other.Route).tally()
	}
	t := tally{outcome: sim.Win}
	never := make(map[int]bool)
	if other.Score <= sim.AbortPoints*len(h.lambdas) {
		t.outcome = sim.Abort
		for _, g := range goals {
			if g.index != theLift && g.provedAt == 0 && sim.AbortPoints*(len(h.lambdas)-len(never)-1) >= other.Score {
				never[g.index] = true
			}
		}
	}
	t.has, t.lambdas = func(i int) bool { return !never[i] }, len(h.lambdas)-len(never)
	return t
}

// account prices each lambda at what it scores in an abort, and sets the
// premiums for winning and dying apart. A death also pays for the lambdas that
// were still in reach. What remains of the gap is steps.
func (h *history) account(goals []*goal, other Best) Account {
	a := Account{Score: other.Score, Gap: other.Score - h.end.Score(), Points: make(map[Cause]int)}
	rest := a.Gap
	charge := func(cause Cause, points int) {
		if points != 0 {
			a.Points[cause] += points
			rest -= points
		}
	}
	if a.Gap == 0 {
		return a
	}
	ours, theirs := h.tally(), h.tallyOf(other, goals)
	for _, g := range goals {
		switch {
		case g.index == theLift || !theirs.has(g.index):
		case g.Cause == Left && ours.outcome.Dead():
			charge(Death, sim.AbortPoints)
		default:
			charge(g.Cause, sim.AbortPoints)
		}
	}
	for i := range h.lambdas {
		if ours.has(i) && !theirs.has(i) {
			charge(OtherLambdas, -sim.AbortPoints)
		}
	}
	charge(NoWin, theirs.winPremium()-ours.winPremium())
	charge(Death, theirs.deathPremium()-ours.deathPremium())
	charge(ExtraSteps, rest)
	return a
}
