package bridges

import (
	"context"

	"github.com/lambdalifter/lifter/search/bridges/internal/deduce"
)

// An Impasse is why a puzzle has no solution.
type Impasse struct {
	// Islands cannot all be satisfied. They are in reading order.
	Islands []Island
	// Forced are the forced bridges of which the reason speaks, if it does.
	Forced []Bridge
	// Reason is in plain words.
	Reason string
}

// FindImpasse takes a puzzle that has no solution even with no bridges drawn,
// and says why. If the context ends first, the answer is less exact.
func FindImpasse(ctx context.Context, p *Puzzle) Impasse {
	g := p.graph()
	found := deduce.FindImpasse(ctx, g)
	impasse := Impasse{Reason: found.Reason}
	for _, i := range found.Islands {
		impasse.Islands = append(impasse.Islands, Island{g.Islands[i].Row, g.Islands[i].Col, g.Islands[i].Need})
	}
	if found.Forced != nil {
		impasse.Forced = bridgesOf(g, found.Forced)
	}
	return impasse
}

// WhyUnsolvable returns the islands and the reason of FindImpasse.
func WhyUnsolvable(ctx context.Context, p *Puzzle) (islands []Island, reason string) {
	impasse := FindImpasse(ctx, p)
	return impasse.Islands, impasse.Reason
}
