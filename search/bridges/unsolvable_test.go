package bridges

import (
	"fmt"
	"strings"
	"testing"
)

func TestWhyUnsolvable(t *testing.T) {
	for _, c := range []struct{ puzzle, islands, reason string }{
		{"2.5\n...\n..1", "[the 5 at (0,2)]", "The 5 at (0,2) needs 5 bridges, but its neighbours can take only 3."},
		{"2.2...\n....11\n2.2...", "[the 1 at (1,4) the 1 at (1,5)]", "No bridge can join the group of 2 islands with the 1 at (1,4) to the rest."},
		{"4.4.2\n.....\n2....\n.....\n2.2..", "[the 4 at (0,0) the 2 at (2,0) the 2 at (4,0) the 2 at (4,2)]", "the 2 at (4,0) would be cut off in a group of 2 islands"},
		{"1.2.2.2.1.1", "", "the 1 at (0,10) could not get enough bridges"},
		{"33\n32", "", "The numbers add up to 11, but each bridge has two ends"},
		{strings.Repeat("2222222\n", 7), "", "islands open, and no choice among them works"},
	} {
		islands, reason := WhyUnsolvable(t.Context(), mustParse(t, c.puzzle))
		if len(islands) == 0 || c.islands != "" && fmt.Sprint(islands) != c.islands || !strings.Contains(reason, c.reason) {
			t.Errorf("%q: got %v, %q; want %s, %q", c.puzzle, islands, reason, c.islands, c.reason)
		}
	}
}
