package bridges

import (
	"math"
	"strings"
	"testing"
)

func TestCheckNamesTheRule(t *testing.T) {
	for _, c := range []struct {
		grid string
		more []Bridge
		want string
	}{
		{"1-1", nil, ""},
		{"22", []Bridge{{0, 1, 0, 0, 1}, {0, 0, 0, 1, 1}}, ""},
		{"2-2", []Bridge{{0, 0, 0, 2, 2}}, ""},
		{"1-1", []Bridge{{0, 0, 0, 2, 0}}, ""},
		{"1.1", []Bridge{{0, 0, 0, 1, 1}}, "a bridge must join two islands: (0,0)-(0,1) has no island at (0,1)"},
		{"1.1", []Bridge{{0, 0, -5, math.MaxInt, 1}}, "a bridge must join two islands"},
		{"2", []Bridge{{0, 0, 0, 0, 1}}, "a bridge must join two islands: (0,0)-(0,0) joins one to itself"},
		{"1.\n.1", []Bridge{{0, 0, 1, 1, 1}}, "a bridge must be horizontal or vertical"},
		{"33", []Bridge{{0, 0, 0, 1, 3}}, "at most two bridges may join a pair"},
		{"33", []Bridge{{0, 0, 0, 1, 2}, {0, 1, 0, 0, 1}}, "at most two bridges may join a pair"},
		{"11", []Bridge{{0, 0, 0, 1, 2}, {0, 0, 0, 1, -1}}, "at most two bridges may join a pair"},
		{"1-1", []Bridge{{0, 0, 0, 2, -1}}, "at most two bridges may join a pair"},
		{"121", []Bridge{{0, 0, 0, 2, 1}}, "a bridge may not cross an island: (0,0)-(0,2) passes over the 2 at (0,1)"},
		{"..1..\n..|..\n1---1\n..1..", nil, "bridges may not cross: (0,2)-(3,2) and (2,0)-(2,4) meet at (2,2)"},
		{"2-2", nil, "each island must have exactly its number of bridges: the 2 at (0,0) has 1"},
		{"2=1", nil, "each island must have exactly its number of bridges: the 1 at (0,2) has 2"},
		{"1-1\n1-1", nil, "all islands must be connected: no bridges lead from the 1 at (0,0) to the 1 at (1,0)"},
	} {
		got := ""
		if err := Check(mustParse(t, c.grid).With(c.more...)); err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%q with %v: got %q, want %q", c.grid, c.more, got, c.want)
		}
	}
}
