package sim

import (
	"fmt"
	"strings"
)

// Settings are the numbers that follow a map's grid.
type Settings struct {
	Water      int // rows under water at the start
	Flooding   int // steps for the water to rise one row; 0 is never
	Waterproof int // steps in a row that the robot survives under water
	Growth     int // steps between two growths of the beards; 0 is never
	Razors     int // razors carried at the start
}

// DefaultSettings returns the settings of a map that gives none.
func DefaultSettings() Settings { return Settings{Waterproof: 10, Growth: 25} }

// WaterLevel returns the highest row that is under water during a step, counted from 1.
func (s Settings) WaterLevel(step int) int {
	if s.Flooding == 0 {
		return s.Water
	}
	return s.Water + (step-1)/s.Flooding
}

// Lines spells the settings that differ from their defaults, as a map does.
func (s Settings) Lines() (lines []string) {
	defaults := DefaultSettings()
	for i, f := range s.fields() {
		if *f.value != *defaults.fields()[i].value {
			lines = append(lines, fmt.Sprint(f.keyword, " ", *f.value))
		}
	}
	return lines
}

// setting is one field of Settings with its keyword.
type setting struct {
	keyword string
	value   *int
}

func (s *Settings) fields() [5]setting {
	return [...]setting{
		{"Water", &s.Water}, {"Flooding", &s.Flooding}, {"Waterproof", &s.Waterproof},
		{"Growth", &s.Growth}, {"Razors", &s.Razors},
	}
}

// Map is a mine before the first step. It never changes.
type Map struct {
	width, height int
	stride        Pos
	cells         []Cell // with the border, indexed by Pos
	settings      Settings
	limit         int32 // steps
	lambdas       int32 // higher-order rocks included
	robot, lift   Pos
	growing       bool // there are beards, and they grow

	leadsTo [links]Cell  // by trampoline: its target, or Empty when unset
	targets [links]Pos   // by target: where it is
	sources [links][]Pos // by target: the trampolines that lead to it
}

// blankMap returns a mine of solid wall.
func blankMap(width, height int) *Map {
	m := &Map{width: width, height: height, stride: Pos(width + 2), limit: int32(width * height)}
	m.cells = make([]Cell, (width+2)*(height+2))
	for p := range m.cells {
		m.cells[p] = Wall
	}
	return m
}

// index derives from the cells what a game looks up while it runs. Every
// trampoline must lead to a target that is in the grid.
func (m *Map) index() {
	for i, c := range m.cells {
		switch p := Pos(i); {
		case c == Robot:
			m.robot = p
		case c == ClosedLift || c == OpenLift:
			m.lift = p
		case c == Beard:
			m.growing = m.settings.Growth > 0
		case c.IsTarget():
			m.targets[c-firstTarget] = p
		case c.IsTrampoline():
			t := m.leadsTo[c-firstTrampoline] - firstTarget
			m.sources[t] = append(m.sources[t], p)
		}
	}
}

// Width returns the length of the longest row.
func (m *Map) Width() int { return m.width }

// Height returns the number of rows.
func (m *Map) Height() int { return m.height }

// StepLimit returns the number of steps after which a game is an abort.
func (m *Map) StepLimit() int { return int(m.limit) }

// Lambdas returns how many lambdas open the lift, those in rocks included.
func (m *Map) Lambdas() int { return int(m.lambdas) }

// Settings returns the map's settings, with defaults for those not given.
func (m *Map) Settings() Settings { return m.settings }

// Growing reports whether the mine has beards that grow.
func (m *Map) Growing() bool { return m.growing }

// Robot returns where the robot starts.
func (m *Map) Robot() Pos { return m.robot }

// Lift returns where the lift is, or NoPos.
func (m *Map) Lift() Pos { return m.lift }

// Target returns where a trampoline of this map leads.
func (m *Map) Target(trampoline Cell) Pos {
	return m.targets[m.leadsTo[trampoline-firstTrampoline]-firstTarget]
}

// Stride returns the difference between a position and the one above it.
func (m *Map) Stride() Pos { return m.stride }

// Size returns the number of positions, the border included.
func (m *Map) Size() int { return len(m.cells) }

// Pos returns the position of column x and row y, where (1, 1) is the bottom
// left. The border is at 0 and at the width or height plus one.
func (m *Map) Pos(x, y int) Pos { return Pos(y)*m.stride + Pos(x) }

// XY is the inverse of Pos.
func (m *Map) XY(p Pos) (x, y int) { return int(p % m.stride), int(p / m.stride) }

// At returns the cell at p.
func (m *Map) At(p Pos) Cell { return m.cells[p] }

// String returns the map's canonical text: full-width rows, then the settings
// that differ from their defaults. Two spellings of one mine give the same text.
func (m *Map) String() string {
	var tail strings.Builder
	for _, line := range m.settings.Lines() {
		tail.WriteString(line + "\n")
	}
	for i, target := range m.leadsTo {
		if target != Empty {
			fmt.Fprintf(&tail, "Trampoline %c targets %c\n", 'A'+i, target.Symbol())
		}
	}
	if tail.Len() == 0 {
		return m.draw(m.cells)
	}
	return m.draw(m.cells) + "\n" + tail.String()
}

// draw spells cells as rows from the top down.
func (m *Map) draw(cells []Cell) string {
	var b strings.Builder
	b.Grow((m.width + 1) * m.height)
	for y := m.height; y >= 1; y-- {
		for _, c := range cells[m.Pos(1, y):][:m.width] {
			b.WriteByte(c.Symbol())
		}
		b.WriteByte('\n')
	}
	return b.String()
}

// around returns the offsets of a cell's eight neighbours.
func (m *Map) around() [8]Pos {
	s := m.stride
	return [8]Pos{-s - 1, -s, -s + 1, -1, 1, s - 1, s, s + 1}
}
