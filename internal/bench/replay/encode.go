package replay

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"slices"
	"sync"

	"github.com/lambdalifter/lifter/sim"
)

// pageData is what the page's script reads. Each byte slice is gzipped, and
// becomes base64 in JSON.
type pageData struct {
	Width      int            `json:"width"`
	Height     int            `json:"height"`
	Lambdas    int            `json:"lambdas"`
	Wet        bool           `json:"wet"`     // whether it ever has water
	Growth     int            `json:"growth"`  // steps between growths, or 0 if no beard grows
	Targets    map[string]int `json:"targets"` // the cell that each trampoline leads to
	Step       int            `json:"step"`
	Speed      int            `json:"speed"`
	Difference int            `json:"difference"`
	Board      []byte         `json:"board"` // a tile for each cell
	Tapes      []tapeData     `json:"tapes"`
}

type tapeData struct {
	LastRobot tile   `json:"lastRobot"`
	Moves     []byte `json:"moves"`
	Changes   []byte `json:"changes"` // as encodeChanges writes them
	Size      int    `json:"size"`    // of the changes once they are as in Tape again
	// Gauges holds varints: for each gauge in turn, its signed change at every
	// step from 0; then the number of missed lambdas, and for each its distance
	// in cells from the one before, the step from which it is missed, and 1 if
	// it was destroyed or else 0.
	Gauges []byte  `json:"gauges"`
	Events []Event `json:"events"`
	// Killer is the rock that crushes the robot: each step that moves it, from 0, with its new cell.
	Killer [][2]int `json:"killer,omitempty"`
}

func (s Show) data(step int) pageData {
	m := s.mine()
	data := pageData{
		Width: m.Width(), Height: m.Height(), Lambdas: m.Lambdas(), Targets: s.Tapes[0].targets(),
		Wet:  m.Settings().Water > 0 || m.Settings().Flooding > 0,
		Step: step, Speed: s.speed(), Difference: s.Difference(), Board: pack(s.Tapes[0].start),
	}
	if m.Growing() {
		data.Growth = m.Settings().Growth
	}
	for _, t := range s.Tapes {
		data.Tapes = append(data.Tapes, tapeData{tileOf[t.lastRobot()], pack([]byte(t.moves)), pack(t.encodeChanges()), len(t.changes), pack(t.encodeGauges()), t.Events, t.encodeKiller()})
	}
	return data
}

func (t *Tape) targets() map[string]int {
	targets := make(map[string]int)
	for p := range sim.Pos(t.mine.Size()) {
		if c := t.mine.At(p); c.IsTrampoline() {
			targets[string(c.Symbol())] = t.cell(t.mine.Target(c))
		}
	}
	return targets
}

func (t *Tape) encodeKiller() (path [][2]int) {
	for _, seen := range t.killer {
		path = append(path, [2]int{seen.Step, t.cell(t.mine.Pos(seen.X, seen.Y))})
	}
	return path
}

// encodeChanges shrinks an avalanche. Most of a busy step's flips are those of
// the step before, one row lower, so it is shorter to say how they differ from
// that. Each step is a byte, 1 for such a difference and 0 for plain flips, and
// then a list.
func (t *Tape) encodeChanges() []byte {
	var out []byte
	var before, now, surprises []flip
	for step := 1; step <= t.Steps(); step++ {
		before, now = now, slices.AppendSeq(before[:0], t.flips(step))
		for i := range before {
			before[i] += flip(t.mine.Width()) << tileBits
		}
		if surprises = combine(surprises[:0], before, now); len(surprises) < len(now) {
			out = appendFlips(append(out, 1), surprises)
		} else {
			out = appendFlips(append(out, 0), now)
		}
	}
	return out
}

const gaugeCount = 6

// columns lists the gauges in the order in which tape.js reads them.
func (g gauges) columns() [gaugeCount]int {
	return [...]int{g.robot, g.score, g.collected, g.razors, g.air, g.water}
}

func (t *Tape) encodeGauges() []byte {
	var out []byte
	for column := range gaugeCount {
		before := 0
		for _, g := range t.gauges {
			value := g.columns()[column]
			out, before = binary.AppendVarint(out, int64(value-before)), value
		}
	}
	out = binary.AppendUvarint(out, uint64(len(t.missed)))
	before := 0
	for _, m := range t.missed {
		destroyed := byte(0)
		if m.destroyed {
			destroyed = 1
		}
		out = binary.AppendUvarint(out, uint64(m.cell-before))
		out = append(binary.AppendUvarint(out, uint64(m.since)), destroyed)
		before = m.cell
	}
	return out
}

// compressors are reused, since making one takes longer than a small page.
var compressors = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

func pack(data []byte) []byte {
	var packed bytes.Buffer
	w := compressors.Get().(*gzip.Writer)
	defer compressors.Put(w)
	w.Reset(&packed)
	// Writing to memory cannot fail.
	_, _ = w.Write(data)
	_ = w.Close()
	return packed.Bytes()
}
