package tune

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"
)

// fewMines is the number of held-out mines below which the interval is too wide
// for all but a large gain.
const fewMines = 8

// Weaknesses returns the reasons to doubt a study, for the terminal and the
// report alike. Each is a clause.
func (s *Study) Weaknesses() (warnings []string) {
	warn := func(format string, args ...any) { warnings = append(warnings, fmt.Sprintf(format, args...)) }
	if failed := s.FailedGames(); len(failed) > 0 {
		warn("the bot failed, and scored 0, in %d of %s; the first was %s, %s",
			len(failed), english.Plural(len(s.Games), "game", ""), failed[0].Failure, s.describe(failed[0]))
	}
	if s.OutdatedGames > 0 {
		warn("an earlier build of the bot played the first %s, so the training shares mix two bots; the final is played by one",
			english.Plural(s.OutdatedGames, "game", ""))
	}
	if s.ChangedNoGame() {
		warn("the parameters changed no game: on each map and seed, every candidate scored the same; check that the bot reads them, or give harder maps or a smaller budget")
	}
	if s.Result == nil || s.Split == nil {
		return warnings
	}
	if unused := len(s.Maps) - len(s.Split.Training) - len(s.Split.HeldOut); unused > 0 {
		warn("left out %s with no best known score above 0", english.Plural(unused, "map", ""))
	}
	if len(s.Trials) > 0 && s.Leader().Objective > 1 {
		warn("shares pass 100%% because the best known scores are weak; a longer 'bench run' on these maps would weigh them more fairly")
	}
	if len(s.Result.Gains) > 0 && s.Result.Gains[0].N < fewMines && !s.Improved() {
		warn("only %s held out, too few to show a small gain; give more maps", english.Plural(s.Result.Gains[0].N, "mine was", "mines were"))
	}
	return warnings
}

// FailedGames returns the games in which the bot crashed, was killed or ran out of memory.
func (s *Study) FailedGames() []Game {
	return slices.DeleteFunc(slices.Clone(s.Games), func(g Game) bool { return g.Failure == "" })
}

// describe gives all that is needed to play a game again.
func (s *Study) describe(g Game) string {
	text := fmt.Sprintf("on %s with seed %d", s.Maps[g.Map].Name, g.Seed)
	for i, p := range s.Space {
		text += fmt.Sprintf(", %s=%s", p.Name, p.Text(g.Values[i]))
	}
	return text
}

// ChangedNoGame reports whether different values met on some map and seed, and
// always scored the same there. Games in which the bot failed are left out.
func (s *Study) ChangedNoGame() bool {
	first, met := make(map[mapAndSeed]Game), false
	for _, g := range s.Games[s.OutdatedGames:] {
		key := mapAndSeed{g.Map, g.Seed}
		switch other, found := first[key]; {
		case g.Failure != "":
		case !found:
			first[key] = g
		case other.Score != g.Score:
			return false
		case !slices.Equal(other.Values, g.Values):
			met = true
		}
	}
	return met
}
