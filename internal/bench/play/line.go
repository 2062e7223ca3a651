package play

import (
	"slices"

	"github.com/lambdalifter/lifter/sim"
)

// undoDepth is how many steps a long jump leaves ready to be undone. Going back
// further plays the game again from its start, so history takes little memory.
const undoDepth = 1000

// line is a sequence of moves with a game at some step of it. The moves beyond
// that step can be redone.
type line struct {
	game     *sim.Game
	moves    sim.Route // each takes a step
	undoable int       // steps that the game can take back
}

// newLine returns the line of a route, at its end.
func newLine(m *sim.Map, route sim.Route) *line {
	l := &line{game: sim.NewGame(m)}
	l.follow(route)
	return l
}

func (l *line) step() int { return l.game.Steps() }

// played returns the moves up to the present step.
func (l *line) played() sim.Route { return slices.Clone(l.moves[:l.step()]) }

// follow makes route the line, and goes to where its game ends. The route must begin with the moves played.
func (l *line) follow(route sim.Route) {
	if stop := slices.Index(route, sim.Stop); stop >= 0 {
		route = route[:stop]
	}
	l.moves = slices.Clone(route)
	l.seek(len(l.moves))
	l.moves = l.moves[:l.step()]
}

// move plays a move in a game that is not over. Unless it is the line's next, the rest of the line is dropped.
func (l *line) move(move sim.Move) {
	if step := l.step(); step == len(l.moves) || l.moves[step] != move {
		l.moves = append(l.moves[:step], move)
	}
	l.seek(l.step() + 1)
}

// seek goes to a step, or as near to it as the line does.
func (l *line) seek(step int) {
	step = min(max(step, 0), len(l.moves))
	if l.step()-step > l.undoable {
		l.game, l.undoable = sim.NewGame(l.game.Map()), 0
	}
	for ; l.step() > step; l.undoable-- {
		l.game.Undo()
	}
	for l.step() < step && l.game.Outcome() == sim.Playing {
		l.game.Step(l.moves[l.step()])
		if l.undoable++; step-l.step() >= undoDepth {
			l.game.Forget()
			l.undoable = 0
		}
	}
}
