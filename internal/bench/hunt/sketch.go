package hunt

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"iter"
	"slices"
	"strings"

	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/sim"
)

const (
	trampolines = "ABCDEFGHI"
	targets     = "123456789"
)

// sketch is a mine that can be edited. Points count from the top left, as in text.
// Methods that return a sketch leave the receiver alone.
type sketch struct {
	rows     [][]byte
	settings sim.Settings
	leadsTo  [len(trampolines)]byte
}

func sketchOf(m *sim.Map) sketch { return sketchOfGame(sim.NewGame(m)) }

// sketchOfGame returns a game's present state as the start of a mine.
func sketchOfGame(g *sim.Game) sketch {
	m := g.Map()
	s := sketch{settings: m.Settings()}
	s.settings.Water, s.settings.Razors = g.WaterLevel(), g.Razors()
	s.rows = bytes.Split([]byte(strings.TrimSuffix(strings.ReplaceAll(g.Board(), "O", "L"), "\n")), []byte("\n"))
	for _, cell := range g.Cells() {
		if cell.IsTrampoline() {
			s.leadsTo[cell.Symbol()-'A'] = m.At(m.Target(cell)).Symbol()
		}
	}
	return s
}

func (s sketch) clone() sketch {
	s.rows = slices.Clone(s.rows)
	for y, row := range s.rows {
		s.rows[y] = slices.Clone(row)
	}
	return s
}

func (s sketch) bounds() image.Rectangle { return image.Rect(0, 0, len(s.rows[0]), len(s.rows)) }

func (s sketch) at(p image.Point) byte { return s.rows[p.Y][p.X] }

func (s sketch) put(p image.Point, symbol byte) { s.rows[p.Y][p.X] = symbol }

func (s sketch) points() iter.Seq2[image.Point, byte] {
	return func(yield func(image.Point, byte) bool) {
		for y, row := range s.rows {
			for x, symbol := range row {
				if !yield(image.Pt(x, y), symbol) {
					return
				}
			}
		}
	}
}

// find returns the first cell that is one of symbols.
func (s sketch) find(symbols string) (image.Point, bool) {
	for y, row := range s.rows {
		if x := bytes.IndexAny(row, symbols); x >= 0 {
			return image.Pt(x, y), true
		}
	}
	return image.Point{}, false
}

func (s sketch) has(symbols string) bool {
	_, found := s.find(symbols)
	return found
}

func (s sketch) replacing(symbols string, by byte) sketch {
	s = s.clone()
	for p, symbol := range s.points() {
		if strings.IndexByte(symbols, symbol) >= 0 {
			s.put(p, by)
		}
	}
	return s
}

// inside returns what is within the outer wall, or all if there is none.
func (s sketch) inside() image.Rectangle {
	inside := s.bounds().Inset(1)
	for p, symbol := range s.points() {
		if symbol != '#' && symbol != 'L' && !p.In(inside) {
			return s.bounds()
		}
	}
	return inside
}

func (s sketch) walled() bool { return s.inside() != s.bounds() }

func (s sketch) withWall() sketch {
	wall := bytes.Repeat([]byte("#"), len(s.rows[0])+2)
	rows := [][]byte{wall}
	for _, row := range s.rows {
		rows = append(rows, slices.Concat(wall[:1], row, wall[:1]))
	}
	s.rows = slices.Concat(rows, [][]byte{slices.Clone(wall)})
	if s.rules()&water != 0 {
		s.settings.Water++
	}
	return s
}

// keeping returns some columns and rows. The water keeps its place among them, and
// the lift moves to a wall near its own if that is gone.
func (s sketch) keeping(column, row func(int) bool) sketch {
	old := s
	lift, _ := old.find("L")
	var place image.Point
	s.rows = nil
	for y, line := range old.rows {
		if !row(y) {
			if len(old.rows)-y <= old.settings.Water {
				s.settings.Water--
			}
			continue
		}
		var kept []byte
		for x, symbol := range line {
			if !column(x) {
				continue
			}
			if x <= lift.X && y <= lift.Y {
				place = image.Pt(len(kept), len(s.rows))
			}
			kept = append(kept, symbol)
		}
		s.rows = append(s.rows, kept)
	}
	if len(s.rows) == 0 || len(s.rows[0]) == 0 {
		return old
	}
	inCorner := place.X%max(len(s.rows[0])-1, 1) == 0 && place.Y%max(len(s.rows)-1, 1) == 0
	if !s.has("L") && s.at(place) == '#' && !inCorner {
		s.put(place, 'L')
	}
	return s
}

// cropped returns a window, with the outer wall if there is one.
func (s sketch) cropped(window image.Rectangle) sketch {
	in := s.inside()
	return s.keeping(
		func(x int) bool { return x < in.Min.X || x >= in.Max.X || x >= window.Min.X && x < window.Max.X },
		func(y int) bool { return y < in.Min.Y || y >= in.Max.Y || y >= window.Min.Y && y < window.Max.Y })
}

// build returns a mine that the contest could have had: one robot, a closed lift,
// a lambda, and no trampoline or target without its partner.
func (s sketch) build(name string) (*mapset.Map, bool) {
	s = s.clone()
	var links strings.Builder
	unused := trampolines + targets
	for i, target := range s.leadsTo {
		if from := trampolines[i : i+1]; target != 0 && s.has(from) && s.has(string(target)) {
			fmt.Fprintf(&links, "Trampoline %s targets %c\n", from, target)
			unused = strings.NewReplacer(from, "", string(target), "").Replace(unused)
		}
	}
	s = s.replacing(unused, '#')
	s.addLift()
	if !s.has(`\@`) {
		return nil, false
	}
	set := s.settings
	text := fmt.Sprintf("%s\n\nWater %d\nFlooding %d\nWaterproof %d\nGrowth %d\nRazors %d\n%s",
		bytes.Join(s.rows, []byte("\n")), set.Water, set.Flooding, set.Waterproof, set.Growth, set.Razors, &links)
	odd := false
	m, err := mapset.Read(name, name, strings.NewReader(text), func(string) { odd = true })
	return m, err == nil && !odd
}

// addLift gives a mine that has lost its lift one in the first wall past the corner.
func (s sketch) addLift() {
	if s.has("L") {
		return
	}
	for p, symbol := range s.points() {
		if symbol == '#' && p.X > 0 {
			s.put(p, 'L')
			return
		}
	}
}

// rehousing returns s with what it lacks of old's robot, lambdas and other objects
// in the place of inner walls, as far as there are any.
func (s sketch) rehousing(old sketch) sketch {
	s = s.clone()
	inside := s.inside()
	for _, symbol := range old.points() {
		if strings.IndexByte("# .L", symbol) >= 0 || s.has(string(symbol)) {
			continue
		}
		for p, there := range s.points() {
			if there == '#' && p.In(inside) {
				s.put(p, symbol)
				break
			}
		}
	}
	return s
}

// rules is a set of the game's rules.
type rules uint8

const (
	rocks rules = 1 << iota
	horocks
	water
	beards
	jumps
	edge // that what is outside the grid acts as wall
)

var ruleNames = []string{"rocks", string(mapset.HORocks), string(mapset.Water), string(mapset.Beards), string(mapset.Trampolines), "edge"}

func (r rules) names() (names []string) {
	for i, name := range ruleNames {
		if r&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	if names == nil {
		return []string{string(mapset.Plain)}
	}
	return names
}

func (s sketch) rules() (r rules) {
	for rule, present := range map[rules]bool{
		rocks: s.has("*@"), horocks: s.has("@"), water: s.settings.Water > 0 || s.settings.Flooding > 0,
		beards: s.has("W!"), jumps: s.has(trampolines), edge: !s.walled(),
	} {
		if present {
			r |= rule
		}
	}
	return r
}

// plainCells are in the order of how little they ask of a reader. All others ask more.
const plainCells = `#L .\*`

// size orders mines from the simplest up.
type size struct{ cells, clutter int }

func (a size) compare(b size) int {
	return cmp.Or(cmp.Compare(a.cells, b.cells), cmp.Compare(a.clutter, b.clutter))
}

func clutterOf(symbol byte) int {
	if i := strings.IndexByte(plainCells, symbol); i >= 0 {
		return i
	}
	return len(plainCells)
}

func (s sketch) size() (total size) {
	for _, symbol := range s.points() {
		total.cells++
		total.clutter += clutterOf(symbol)
	}
	return total
}
