package show

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lambdalifter/lifter/results"
)

// listedNames is how many machines, or folders, a summary names.
const listedNames = 3

// summary returns the lines under the table.
func (b *Scoreboard) summary() []string {
	lines := []string{fmt.Sprintf("%s: %s. Budget: %s.", Count(len(b.Cases), "case"), b.describeOutcomes(), b.Budget)}
	if len(b.Cases) > 0 && !slices.ContainsFunc(b.Cases, func(row scoreRow) bool { return !row.Outcome.Failed() && row.Route != "" }) {
		lines = append(lines, "Every case failed: the bot gave no route that counts.")
	} else {
		lines = append(lines, b.describeShare())
	}
	if b.Seeds > 1 {
		lines = append(lines, fmt.Sprintf("All seeds together score %s.", Number(b.Total)))
	}
	if c := b.sinceLast; c != nil {
		lines = append(lines, fmt.Sprintf("Last comparable run: %s. Verdict against it: %s (%s).", c.A, c.Verdict, c.Reason))
		lines = append(lines, describeLosses(c)...)
	}
	if hosts := b.otherHosts(); len(hosts) > 0 {
		lines = append(lines, "Played on "+firstFew(hosts)+".")
	}
	if b.Note != "" {
		lines = append(lines, "Note: "+b.Note)
	}
	folders := make(map[string]bool) // a merged run has one for each shard
	for _, row := range b.Cases {
		if row.StderrFile != "" {
			folders[filepath.Join(filepath.Dir(b.File), filepath.Dir(row.StderrFile))] = true
		}
	}
	if len(folders) > 0 {
		lines = append(lines, "Standard error is in "+firstFew(folders))
	}
	return append(lines, fmt.Sprintf("Saved as %s in %s", b.Name, b.File))
}

// describeOutcomes counts wins and proofs, and then each kind of loss that occurred.
func (b *Scoreboard) describeOutcomes() string {
	proved, routeless := 0, 0
	for _, row := range b.Cases {
		if row.Optimal {
			proved++
		}
		if row.Route == "" && !row.Outcome.Failed() {
			routeless++
		}
	}
	text := fmt.Sprintf("%s won, %s proved optimal", Number(b.Outcomes[results.Win]), Number(proved))
	text = strings.Join(append([]string{text}, losses(b.Outcomes)...), ", ")
	if routeless > 0 {
		text += fmt.Sprintf(", %s with no route", Number(routeless))
	}
	return text
}

func (b *Scoreboard) describeShare() string {
	const label = "Mean share of best known: "
	switch {
	case b.MeanShare == nil:
		return label + "none, since no positive score is known from elsewhere for these maps."
	case b.counted < len(b.Cases):
		return fmt.Sprintf("%s%s, without %s for which no positive score is known from elsewhere.", label, Percent(*b.MeanShare), Count(len(b.Cases)-b.counted, "case"))
	}
	return label + Percent(*b.MeanShare) + "."
}

// otherHosts names the machines that played cases through a launcher.
func (b *Scoreboard) otherHosts() map[string]bool {
	seen := make(map[string]bool)
	for _, row := range b.Cases {
		if host := row.Host; host.Name != "" {
			seen[fmt.Sprintf("%s (%s)", host.Name, Count(host.Cores, "core"))] = true
		}
	}
	return seen
}

func firstFew(set map[string]bool) string {
	names := slices.Sorted(maps.Keys(set))
	if more := len(names) - listedNames; more > 0 {
		names = append(names[:listedNames], fmt.Sprintf("and %d more", more))
	}
	return strings.Join(names, ", ")
}

// losses counts each kind of loss that occurred.
func losses(outcomes map[results.Outcome]int) (counts []string) {
	for _, loss := range []results.Outcome{results.Crushed, results.Drowned, results.Crashed, results.Killed, results.OverMemory} {
		if n := outcomes[loss]; n > 0 {
			counts = append(counts, fmt.Sprintf("%s %s", Number(n), loss))
		}
	}
	return counts
}
