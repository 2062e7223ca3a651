package replay

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"maps"
	"slices"
)

// pageData is what the page's script reads. Each byte slice is gzipped, and
// becomes base64 in JSON.
type pageData struct {
	Width      int        `json:"width"`
	Height     int        `json:"height"`
	Lambdas    int        `json:"lambdas"`
	Step       int        `json:"step"`
	Speed      int        `json:"speed"`
	Difference int        `json:"difference"`
	Board      []byte     `json:"board"` // a tile for each cell
	Tapes      []tapeData `json:"tapes"`
}

type tapeData struct {
	Dead    bool   `json:"dead"`
	Moves   []byte `json:"moves"`
	Changes []byte `json:"changes"` // as encodeChanges writes them
	Size    int    `json:"size"`    // of the changes once they are as in Tape again
	// Gauges holds varints: for each gauge in turn, its signed change at every
	// step from 0; then the number of missed lambdas, and for each its distance
	// in cells from the one before and the step from which it is missed.
	Gauges []byte `json:"gauges"`
}

func (s Show) data(step int) pageData {
	m := s.mine()
	data := pageData{m.Width(), m.Height(), m.Lambdas(), step, s.speed(), s.Difference(), pack(s.Tapes[0].start), nil}
	for _, t := range s.Tapes {
		data.Tapes = append(data.Tapes, tapeData{t.outcome.Dead(), pack([]byte(t.moves)), pack(t.encodeChanges()), len(t.changes), pack(t.encodeGauges())})
	}
	return data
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

// columns lists the gauges in the order of GAUGES in tape.js.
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
	for _, cell := range slices.Sorted(maps.Keys(t.missed)) {
		out = binary.AppendUvarint(binary.AppendUvarint(out, uint64(cell-before)), uint64(t.missed[cell]))
		before = cell
	}
	return out
}

func pack(data []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	// Writing to memory cannot fail.
	_, _ = w.Write(data)
	_ = w.Close()
	return packed.Bytes()
}
