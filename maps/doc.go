// Package maps supplies mines to play: a small embedded set that covers every
// rule, a set of puzzles, a seeded generator with fixed sets drawn from it, and a
// catalogue of the contest's official maps and of the crowd and wild mines, which are
// other people's and so are only described here. Maps are handled as text;
// package sim reads them.
package maps

// File is the text of a map with its name.
type File struct {
	Name string
	Text string
}
