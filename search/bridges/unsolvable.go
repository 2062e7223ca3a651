package bridges

import (
	"context"

	"github.com/lambdalifter/lifter/search/bridges/internal/deduce"
)

// WhyUnsolvable takes a puzzle that has no solution even with no bridges drawn.
// It returns islands that cannot all be satisfied, in reading order, and the
// reason in plain words. If the context ends first, the answer is less exact.
func WhyUnsolvable(ctx context.Context, p *Puzzle) (islands []Island, reason string) {
	g := p.graph()
	blamed, reason := deduce.WhyUnsolvable(ctx, g)
	for _, i := range blamed {
		islands = append(islands, Island{g.Islands[i].Row, g.Islands[i].Col, g.Islands[i].Need})
	}
	return islands, reason
}
