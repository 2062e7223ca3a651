package replay

import (
	"encoding/binary"
	"iter"
)

// tileBits holds any index into tiles.Symbols.
const tileBits = 5

// flip is a change to a cell: its number, shifted left by tileBits, plus its old
// tile XOR its new one. Making a flip twice undoes it. A list of flips is in
// order, with at most one for a cell.
type flip uint32

func (f flip) cell() int  { return int(f >> tileBits) }
func (f flip) mask() tile { return tile(f % (1 << tileBits)) }

// place returns f without its mask.
func (f flip) place() flip { return f >> tileBits << tileBits }

// appendFlips writes a list as varints: its length, and then each flip less the
// place of the one before.
func appendFlips(out []byte, flips []flip) []byte {
	out = binary.AppendUvarint(out, uint64(len(flips)))
	var before flip
	for _, f := range flips {
		out, before = binary.AppendUvarint(out, uint64(f-before.place())), f
	}
	return out
}

// flips reads the list of a step.
func (t *Tape) flips(step int) iter.Seq[flip] {
	return func(yield func(flip) bool) {
		list := t.changes[t.ends[step-1]:t.ends[step]]
		var f flip
		for _, at := binary.Uvarint(list); at < len(list); {
			distance, size := binary.Uvarint(list[at:])
			if f, at = f.place()+flip(distance), at+size; !yield(f) {
				return
			}
		}
	}
}

// combine appends the list that has the effect of both a and b.
func combine(out, a, b []flip) []flip {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0].cell() < b[0].cell():
			out, a = append(out, a[0]), a[1:]
		case a[0].cell() > b[0].cell():
			out, b = append(out, b[0]), b[1:]
		default:
			if a[0] != b[0] {
				out = append(out, a[0]^flip(b[0].mask()))
			}
			a, b = a[1:], b[1:]
		}
	}
	return append(append(out, a...), b...)
}
