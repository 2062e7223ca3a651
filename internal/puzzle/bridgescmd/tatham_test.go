package bridgescmd_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/puzzle"
	"github.com/lambdalifter/lifter/internal/testkit/testenv"
)

// tatham runs Simon Tatham's Bridges, from Debian's sgt-puzzles, in a way that needs no display.
func tatham(t *testing.T, stdin string, args ...string) (output string, ok bool) {
	t.Helper()
	program := exec.CommandContext(t.Context(), testenv.Program(t, "sgt-bridges", "/usr/games/sgt-bridges"), args...)
	program.Stdin = strings.NewReader(stdin)
	text, err := program.CombinedOutput()
	return string(text), err == nil
}

// tathamOpens reports whether the program takes every game ID, one to a line.
func tathamOpens(t *testing.T, ids string) bool {
	t.Helper()
	_, ok := tatham(t, ids, "--print", "1x1")
	return ok
}

func TestWarnsOfExactlyWhatTathamRefuses(t *testing.T) {
	grids := []string{"1.1\n", "1\n.\n1", "1.1\n...", "1.\n..\n1.", "...\n.1.\n...", "8.8\n...\n...", "30x3:1zb1zzh"}
	for first := range 9 { // two islands in every two places
		for second := range first {
			cells := []byte(".........")
			cells[first], cells[second] = '1', '1'
			grids = append(grids, fmt.Sprintf("%s\n%s\n%s", cells[:3], cells[3:6], cells[6:]))
		}
	}
	for i, grid := range grids {
		var stdout, stderr bytes.Buffer
		if code := puzzle.Main([]string{"bridges", "convert", "--format", []string{"id", "tatham"}[i%2]}, strings.NewReader(grid), &stdout, &stderr); code != 0 {
			t.Fatalf("%q: %s", grid, &stderr)
		}
		id := stdout.String()[strings.Index(stdout.String(), "#")+1:]
		if opens := tathamOpens(t, id); opens == strings.Contains(stderr.String(), "will refuse") {
			t.Errorf("%q: opens is %v, but the warning is %q", id, opens, &stderr)
		}
	}
}

func TestTathamOpensGeneratedPuzzlesAndTheExamples(t *testing.T) {
	var ids strings.Builder
	for seed, size := range []string{"3", "3x9", "9x3", "7", "40x25"} {
		ids.WriteString(run(t, "", "gen", "--format", "id", "--size", size, "--seed", fmt.Sprint(seed)))
	}
	gameID := regexp.MustCompile(`\d+x\d+m2:\w+`)
	for _, pattern := range []string{"*.md", "docs/bridges.md", "search/bridges/*.go", "internal/puzzle/bridgescmd/*.go"} {
		paths, _ := filepath.Glob(filepath.Join(testenv.Root(), pattern))
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			if !strings.HasSuffix(path, "_test.go") || strings.HasSuffix(path, "example_test.go") {
				for _, id := range gameID.FindAllString(string(text), -1) {
					ids.WriteString(id + "\n")
				}
			}
		}
	}
	if !tathamOpens(t, ids.String()) {
		t.Errorf("one of these is refused:\n%s", &ids)
	}
}

func TestWhatTathamWritesReadsBack(t *testing.T) {
	const game = "13x8m2#1"
	id, ok := tatham(t, "", "--generate", "1", game)
	if !ok {
		t.Fatal(id)
	}
	prefix := filepath.Join(t.TempDir(), "game")
	if output, ok := tatham(t, "", "--generate", "1", "--save", prefix, game); !ok {
		t.Fatal(output)
	}
	for _, input := range []string{id, prefix + "0"} {
		if got := run(t, "", "convert", "--format", "id", input); got != id {
			t.Errorf("%s: got %q, want %q", input, got, id)
		}
	}
}
