package progress

import (
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestTheBarShowsTheLatestStep(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var terminal strings.Builder
		c := &Counter{Bar: New(&terminal, func(message string) { terminal.WriteString(message + "\n") }), label: "playing", total: 4}
		c.terminal = &terminal
		shows := func(pattern string) {
			t.Helper()
			time.Sleep(time.Second)
			c.lock.Lock()
			defer c.lock.Unlock()
			if text := terminal.String(); !regexp.MustCompile(pattern).MatchString(text) {
				t.Errorf("want %s, got %q", pattern, text)
			}
		}
		c.Step()
		shows(`25%[^\r]* 1/4 *$`)
		c.Step()
		c.Step()
		shows(`75%[^\r]* 3/4 *$`)
		c.Warn("look")
		shows(`(?s)look\n.*75%[^\r]* 3/4 *$`)
		c.Step()
		c.Step()
		c.Clear()
		shows(`\r +\r$`)
	})
}
