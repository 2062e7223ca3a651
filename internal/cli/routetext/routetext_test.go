package routetext

import (
	"strings"
	"testing"
)

func TestLooksLikeName(t *testing.T) {
	for want, args := range map[bool][]string{
		true:  {"myROUTE", "ROUTE", "route", "run", "Answer", "RUN2", "DLRDDUULLLDDL.r", "D/L"},
		false: {"", "DLRA", "D L R", "D,L,R", "rRx", "rdr", "DLRDxDUULLxLDDL"},
	} {
		for _, arg := range args {
			if LooksLikeName(arg) != want {
				t.Errorf("%q: want %v", arg, want)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("\ufeffL R\r\nDone\x1b\xff")
	f.Fuzz(func(t *testing.T, text string) {
		route, err := Read("r", strings.NewReader(text), func(warning string) {
			if strings.ContainsAny(warning, "\x1b\r\n") {
				t.Errorf("the warning %q has a control character", warning)
			}
		})
		if err != nil || strings.Trim(route.String(), "LRUDWSA") != "" {
			t.Errorf("got %q, %v", route, err)
		}
	})
}
