// Package replay shows a route being played: on a terminal, as text, as a web
// page and as a GIF. The game is played once, by sim, and recorded on a Tape as
// the cells that each step flips. Every view only winds that tape, forwards or
// backwards, so none of them knows the rules.
package replay

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/lambdalifter/lifter/internal/bench/explain"
	"github.com/lambdalifter/lifter/internal/bench/replay/tiles"
	"github.com/lambdalifter/lifter/sim"
)

// maxChanges limits a tape's changes, in bytes. A change takes about two.
const maxChanges = 512 << 20

// tile is an index into tiles.Symbols.
type tile = byte

var tileOf = func() (table [256]tile) {
	for i := range len(tiles.Symbols) {
		table[tiles.Symbols[i]] = tile(i)
	}
	return table
}()

// gauges is the state of a game after a step, apart from its board.
type gauges struct {
	robot                                int // a cell
	score, collected, razors, air, water int
}

// Tape is one recorded game. Its cells are numbered in reading order from 0.
type Tape struct {
	// Label tells the tape from another beside it.
	Label string
	// Notes say where the route came from.
	Notes []Note
	// Caveat, if set, says why the game's score is not the one on record.
	Caveat string
	// Events are marked on the page's timeline. Explain finds them.
	Events []Event

	mine    *sim.Map
	moves   string // those that were played
	end     ending
	start   []tile
	gauges  []gauges           // for each step from 0
	changes []byte             // each step's flips, as appendFlips writes them
	ends    []int              // where each step's changes end
	missed  []missedLambda     // by cell, and then by step
	killer  []explain.Sighting // of the rock that crushes the robot, if one does
}

// ending is how a game ended. A tape that is cut stops before it.
type ending struct {
	outcome                   sim.Outcome
	steps, score, uncollected int
	death                     *explain.Fatality // nil if the robot lived
}

// Note is a named piece of text about a tape.
type Note struct{ Name, Text string }

// Record plays a route.
func Record(m *sim.Map, route sim.Route, label string) (*Tape, error) {
	t := &Tape{Label: label, mine: m, ends: []int{0}}
	for y := m.Height(); y >= 1; y-- {
		for x := 1; x <= m.Width(); x++ {
			t.start = append(t.start, tileOf[m.At(m.Pos(x, y)).Symbol()])
		}
	}
	game := sim.NewGame(m)
	t.readGauges(game)
	board, changedAt := slices.Clone(t.start), make([]int, len(t.start))
	var moves strings.Builder
	var flips []flip
	for _, move := range route {
		if game.Outcome() != sim.Playing || move == sim.Stop {
			break
		}
		game.Step(move)
		moves.WriteByte(byte(move))
		flips = flips[:0]
		for _, change := range game.Changes() {
			if cell, now := t.cell(change.Pos), tileOf[game.At(change.Pos).Symbol()]; now != board[cell] {
				flips = append(flips, flip(cell)<<tileBits|flip(now^board[cell]))
				board[cell], changedAt[cell] = now, moves.Len()
			}
		}
		t.noteDestroyed(game)
		game.Forget()
		t.readGauges(game)
		slices.Sort(flips)
		t.changes = appendFlips(t.changes, flips)
		if t.ends = append(t.ends, len(t.changes)); len(t.changes) > maxChanges {
			return nil, errors.New("too much happens in this game to replay: its changes exceed " + humanize.IBytes(maxChanges))
		}
	}
	game.Step(sim.Stop)
	t.moves, t.gauges[moves.Len()].score = moves.String(), game.Score()
	t.end = ending{game.Outcome(), moves.Len(), game.Score(), m.Lambdas() - game.Collected(), nil}
	if game.Outcome().Dead() {
		t.end.death = explain.FatalityOf(m, sim.Route(t.moves))
		t.killer = t.end.death.Path(m, sim.Route(t.moves))
	}
	t.noteLeft(board, changedAt)
	return t, nil
}

func (t *Tape) cell(p sim.Pos) int {
	x, y := t.mine.XY(p)
	return (t.mine.Height()-y)*t.mine.Width() + x - 1
}

func (t *Tape) readGauges(game *sim.Game) {
	t.gauges = append(t.gauges, gauges{t.cell(game.Robot()), game.Score(), game.Collected(), game.Razors(), max(game.Air(), 0), game.WaterLevel()})
}

// Steps returns the length of the tape.
func (t *Tape) Steps() int { return len(t.moves) }

// Score returns the final score.
func (t *Tape) Score() int { return t.end.score }

// verb names the outcome in a word.
func (t *Tape) verb() string {
	return map[sim.Outcome]string{sim.Win: "Won", sim.Abort: "Aborted", sim.Crushed: "Crushed", sim.Drowned: "Drowned"}[t.end.outcome]
}

// lastRobot returns the robot's tile in the last frame.
func (t *Tape) lastRobot() byte {
	switch {
	case t.isCut():
	case t.end.outcome.Dead():
		return tiles.DeadRobot
	case t.end.outcome == sim.Win:
		return tiles.RobotInLift
	}
	return 'R'
}

// Ending says how the game ended.
func (t *Tape) Ending() string {
	ending := fmt.Sprintf("%s at step %s with score %s", t.verb(), comma(t.end.steps), comma(t.Score()))
	if death := t.end.death; death != nil {
		ending = fmt.Sprintf("%s%s, with score %s", t.verb(), strings.TrimPrefix(death.String(), t.end.outcome.String()), comma(t.Score()))
	}
	if left := t.end.uncollected; left > 0 {
		ending += fmt.Sprintf(", %s λ not collected", comma(left))
	}
	return ending
}

func comma(n int) string { return humanize.Comma(int64(n)) }

// Show is one tape, or two on the same map to be played side by side.
type Show struct {
	Title string
	Tapes []*Tape
}

func (s Show) mine() *sim.Map { return s.Tapes[0].mine }

// Steps returns the length of the longer game.
func (s Show) Steps() int { return max(s.Tapes[0].Steps(), s.Tapes[len(s.Tapes)-1].Steps()) }

// Difference returns the first step that the two games do not share, or 0 if
// there is none.
func (s Show) Difference() int {
	a, b := s.Tapes[0].moves, s.Tapes[len(s.Tapes)-1].moves
	if a == b {
		return 0
	}
	shared := 0
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	return shared + 1
}

// speeds are the rates of play on offer, in steps a second.
var speeds = []int{1, 2, 4, 8, 16, 32, 64, 125, 250, 500, 1000, 2500, 10_000}

// speed returns a rate that is easy to follow, or a higher one if the show
// would then last over two minutes.
func (s Show) speed() int {
	const easy, patience = 8, 120
	i, _ := slices.BinarySearch(speeds, max(easy, s.Steps()/patience))
	return speeds[min(i, len(speeds)-1)]
}
