// Package pattern is a second engine for Lambda Lifting, written to be read
// rather than to be fast. It is the oracle that package sim is tested against.
//
// Every rule is a pattern: a guard, a small picture of the mine before, a
// picture of it after, and an optional side effect. A step scans the whole grid
// twice, once with the robot's rules and once with the mine's. At each cell the
// first rule of a group that fits is applied. Rules read the grid as it was
// before the scan and write to a new one, so the later of two writes stands.
package pattern

import "github.com/lambdalifter/lifter/sim"

// A picture is rows of map symbols from the top down, plus these classes.
// In an after picture, ? leaves a cell alone and o is the rock being scanned.
var classes = map[byte]string{
	'o': `*@`,        // a rock of either kind
	'g': ` .`,        // ground to walk on
	's': `*@\`,       // something round to slide off
	'T': `ABCDEFGHI`, // a trampoline
}

const (
	anything = '?'
	notEmpty = '+'
)

type picture []string

// rule is one line of the rule book.
type rule struct {
	guard  func(*Game) bool // nil is always
	before picture
	at     point // the scanned cell's column and row within the pictures
	after  picture
	effect func(g *Game, scanned point) // optional
}

// group is a list of rules of which only the first that fits a cell applies.
type group []rule

// robotRules are the first part of a step. A command that fits none is a wait.
var robotRules = func() []group {
	var walk group
	for _, move := range []sim.Move{sim.Left, sim.Right, sim.Up, sim.Down} {
		walk = append(walk,
			facing(move, `Rg`, ` R`, nil),
			facing(move, `R\`, ` R`, func(g *Game, _ point) { g.collected++ }),
			facing(move, `R!`, ` R`, func(g *Game, _ point) { g.razors++ }),
			facing(move, `RO`, ` O`, func(g *Game, _ point) { g.outcome = sim.Win }),
			facing(move, `RT`, `  `, jump),
		)
	}
	for _, move := range []sim.Move{sim.Left, sim.Right} {
		walk = append(walk,
			facing(move, `R* `, ` R*`, nil),
			facing(move, `R@ `, ` R@`, nil),
		)
	}
	spend := rule{guard: shaving, before: picture{`R`}, after: picture{`R`},
		effect: func(g *Game, _ point) { g.razors-- }}
	return append(allAround(shaving, 'R', 'W', ' '), walk, group{spend})
}()

// mineRules are the second part of a step.
var mineRules = append(allAround(growing, 'W', ' ', 'W'), group{
	// A higher-order rock breaks when something is under the place it falls to.
	{before: picture{
		`@`,
		` `,
		`+`,
	}, after: picture{
		` `,
		`\`,
		`?`,
	}},
	// A rock falls.
	{before: picture{
		`o`,
		` `,
	}, after: picture{
		` `,
		`o`,
	}},
	// A rock slides to the right off a rock or a lambda, and may break.
	{before: picture{
		`@ `,
		`s `,
		`?+`,
	}, after: picture{
		` ?`,
		`?\`,
		`??`,
	}},
	{before: picture{
		`o `,
		`s `,
	}, after: picture{
		` ?`,
		`?o`,
	}},
	// Failing that, it slides to the left, but only off a rock.
	{at: point{1, 0}, before: picture{
		` @`,
		` o`,
		`+?`,
	}, after: picture{
		`? `,
		`\?`,
		`??`,
	}},
	{at: point{1, 0}, before: picture{
		` o`,
		` o`,
	}, after: picture{
		`? `,
		`o?`,
	}},
	// The lift opens.
	{guard: allCollected, before: picture{`L`}, after: picture{`O`}},
})

func shaving(g *Game) bool { return g.move == sim.Shave && g.razorsBefore > 0 }

func growing(g *Game) bool {
	growth := g.m.Settings().Growth
	return growth > 0 && g.steps%growth == 0
}

func allCollected(g *Game) bool { return g.collected == g.m.Lambdas() }

// jump puts the robot on the target of the trampoline ahead, and removes every
// trampoline that leads there.
func jump(g *Game, robot point) {
	target := g.targets[g.old.at(robot.plus(headings[g.move]))]
	for p := range g.old.points() {
		if symbol := g.old.at(p); fits('T', symbol) && g.targets[symbol] == target {
			g.grid.put(p, ' ')
		}
	}
	g.grid.put(target, 'R')
}
