package hunt

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/testkit/testenv"
	"github.com/lambdalifter/lifter/results"
)

var benchPath = flag.String("bench-path", "", "measure the table of docs/hunt.md with this `bench`")

// brokenRule is an edit of one file of package pattern.
type brokenRule struct{ name, file, old, new string }

var (
	unbroken    = brokenRule{name: "None", file: "rules.go"}
	brokenRules = []brokenRule{
		{"A rock does not slide off a lambda", "rules.go", "'s': `*@\\`", "'s': `*@`"},
		{"The water rises before the check for drowning", "game.go", "(g.steps - 1) / settings.Flooding", "g.steps / settings.Flooding"},
		{"A higher-order rock that breaks on the head is harmless", "game.go", "fits('o', actor) && symbol != ' '", "fits('o', symbol)"},
		{"A rock slides left off a lambda too", "rules.go", "` o`,\n\t\t` o`,", "` o`,\n\t\t` s`,"},
		{"The robot lasts one step more under water", "game.go", "g.underwater > settings.Waterproof", "g.underwater > settings.Waterproof+1"},
		{"Beards grow one step late", "rules.go", "g.steps%growth == 0", "g.steps > 1 && (g.steps-1)%growth == 0"},
		{"Shaving spends no razor", "rules.go", "g.razors--", ""},
		{"A jump removes only the trampoline that was entered", "rules.go", "g.targets[symbol] == target", "p == robot.plus(headings[g.move])"},
		{"A higher-order rock does not break after a slide to the right", "rules.go", "`?\\`,\n\t\t`??`,", "`?@`,\n\t\t`??`,"},
		{"The mine updates from the top down", "picture.go", "for row := len(g) - 1; row >= 0; row-- {", "for row := range g {"},
	}
)

// build compiles testdata/patternbot on an edited copy of the rules.
func (r brokenRule) build(t *testing.T) string {
	t.Helper()
	dir, original := t.TempDir(), filepath.Join(testenv.Root(), "sim", "pattern", r.file)
	text, err := os.ReadFile(original)
	if err != nil || r.old != "" && bytes.Count(text, []byte(r.old)) != 1 {
		t.Fatalf("%s does not have %q once (%v)", r.file, r.old, err)
	}
	overlay, _ := json.Marshal(map[string]any{"Replace": map[string]string{original: filepath.Join(dir, r.file)}})
	for name, content := range map[string]string{r.file: strings.Replace(string(text), r.old, r.new, 1), "overlay.json": string(overlay)} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	program := filepath.Join(dir, "patternbot")
	cmd := exec.CommandContext(t.Context(), "go", "build", "-buildvcs=false", "-overlay", filepath.Join(dir, "overlay.json"), "-o", program, "./testdata/patternbot")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return program
}

// untimed plays a program, and hides its time so that the hunt repeats exactly.
func untimed(program string) Player {
	return func(ctx context.Context, m *mapset.Map, _ int) (results.Case, error) {
		cmd := exec.CommandContext(ctx, program)
		cmd.Stdin = strings.NewReader(m.Text)
		out, err := cmd.CombinedOutput()
		var score float64
		var route string
		if err == nil {
			_, err = fmt.Sscanf(string(out), "metric score=%g\n%s", &score, &route)
		}
		c := judged(m, route)
		c.Metrics, _ = results.NewMetrics(map[string]float64{"score": score})
		return c, err
	}
}

const mostCells = 50

func TestABrokenRuleIsExposed(t *testing.T) {
	testenv.SkipIfShort(t)
	for _, rule := range []brokenRule{unbroken, brokenRules[0], brokenRules[2]} {
		t.Run(rule.name, func(t *testing.T) {
			t.Parallel()
			o := small(t, Options{Bot: untimed(rule.build(t))})
			o.MaxSide, o.Mines = 7, 100
			report := run(t, o)
			f, found := smallest(report, WrongScore)
			if found != (rule != unbroken) || f.Width*f.Height > mostCells || report.Scored != report.Mines {
				t.Errorf("got %+v, after %d mines", f, report.Mines)
			}
		})
	}
}

// TestTableOfBrokenRules is a measurement. It stops each hunt at its first small disagreement.
func TestTableOfBrokenRules(t *testing.T) {
	if *benchPath == "" {
		t.Skip("give -bench-path to measure")
	}
	for _, rule := range append(brokenRules, unbroken) {
		t.Run(rule.name, func(t *testing.T) {
			dir := t.TempDir()
			cmd := exec.CommandContext(t.Context(), *benchPath, "hunt", "--bot", rule.build(t), "--budget", "60s", "--seed", "1", "--out", dir, "--json")
			var out bytes.Buffer
			cmd.Stdout, cmd.Stderr = &out, os.Stderr
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			ticker := time.NewTicker(time.Second / 4)
			defer ticker.Stop()
			go func() {
				for range ticker.C {
					if hasSmallDisagreement(dir) {
						_ = cmd.Process.Signal(os.Interrupt)
						return
					}
				}
			}()
			_ = cmd.Wait()
			var report Report
			if err := json.Unmarshal(out.Bytes(), &report); err != nil {
				t.Fatal(err)
			}
			f, found := smallest(report, WrongScore)
			fmt.Printf("| %s | %.0f s | %d | %d × %d | %s |\n", rule.name, report.Seconds, report.Mines, f.Width, f.Height, strings.Join(f.Rules, ", "))
			tooCareful := rule == brokenRules[1] // its routes all get the score that it expects
			if found != (rule != unbroken && !tooCareful) || f.Width*f.Height > mostCells {
				t.Error("the hunt was wrong")
			}
		})
	}
}

func hasSmallDisagreement(dir string) bool {
	found, _ := mapset.Resolve([]string{filepath.Join(dir, string(WrongScore)+"*.map")}, nil)
	for _, m := range found {
		if m.Features().Cells() <= mostCells {
			return true
		}
	}
	return false
}
