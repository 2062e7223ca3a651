package waffle

import "math"

// Node budgets, which keep a puzzle with very few clues to seconds.
const (
	// knownBudget is for the search among known words.
	knownBudget = 5_000_000
	// guessBudget is for each number of unknown words.
	guessBudget = 200_000
)

// A Solution is a grid that gives exactly a puzzle's colours.
type Solution struct {
	Grid Grid
	// Swaps is a shortest list that turns the puzzle's tiles into Grid.
	Swaps []Swap
	// Guesses are the words of Grid that are not in the dictionary.
	Guesses []string
}

// A Result is what Solve found.
type Result struct {
	// Solutions has the best first. It is the grids of known words, up to
	// 100; or, if there are none, up to five of the likeliest with guesses.
	Solutions []Solution
	// Partial is set if Solutions may lack a grid of known words, or is empty
	// without proof that no grid fits, because the search reached a limit.
	Partial bool
}

// A Stage is one step in narrowing a puzzle down.
type Stage struct {
	// Name is "colours", "letters" or "words".
	Name string
	// Letters has the letters that each cell may hold after the stage, in
	// alphabetical order. It is nil if the stage met a contradiction.
	Letters []string
}

// Solve finds the grids that fit p. Its work is bounded, and its result
// depends only on p and the dictionary.
func (d *Dictionary) Solve(p Puzzle) Result {
	clues := newClues(p)
	root := node{options: clues.start}
	if p == (Puzzle{}) || !clues.narrow(&root.options) {
		return Result{}
	}
	lex := d.lexicons[clues.shape.size]()
	for i := range clues.shape.slots {
		root.words[i] = clues.fitting(lex.words, &clues.shape.slots[i], &root.options)
	}

	s := &searcher{puzzle: p, clues: clues, lexicon: lex, keep: maxGrids, margin: math.Inf(1), budget: knownBudget}
	if known := root; clues.narrowByWords(&known.options, &known.words) {
		s.placeWords(known)
	}
	result := Result{Partial: s.budget < 0 || len(s.found) == maxGrids}
	if len(s.found) == 0 {
		finished := s.guess(root)
		result.Partial = result.Partial || !finished && len(s.found) == 0
	}
	for _, grid := range s.found {
		result.Solutions = append(result.Solutions, grid.Solution)
	}
	return result
}

// guess searches with one unknown word, then two, and so on, so that the grids
// found early cut the wider searches short. It reports whether all finished.
func (s *searcher) guess(root node) bool {
	s.model, s.keep, s.margin = s.lexicon.guesses(), maxGuesses, guessMargin
	finished := true
	for root.toGuess = 1; root.toGuess <= len(s.clues.shape.slots); root.toGuess++ {
		s.budget = guessBudget
		s.placeWords(root)
		finished = finished && s.budget >= 0
	}
	return finished
}

// Explain returns the stages by which Solve narrows p before it searches: by
// the colours, by the letters not yet placed, and by the known words that still
// fit. Each stage also applies those before it. A contradiction ends the list.
func (d *Dictionary) Explain(p Puzzle) []Stage {
	if p == (Puzzle{}) {
		return nil
	}
	clues := newClues(p)
	o := clues.start
	var words candidates
	for i := range words {
		words[i] = d.lexicons[clues.shape.size]().words
	}
	var stages []Stage
	record := func(name string, consistent bool) bool {
		stage := Stage{Name: name}
		if consistent {
			stage.Letters = o.letters(len(p.colours))
		}
		stages = append(stages, stage)
		return consistent
	}
	if record("colours", clues.narrowWith(&o, nil)) && record("letters", clues.narrow(&o)) {
		record("words", clues.narrowByWords(&o, &words))
	}
	return stages
}
