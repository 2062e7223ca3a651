package lifter_test

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/lambdalifter/lifter/"

// mayImport says, for each part of the project, which others its code may import.
// A package belongs to the longest path here that leads to it.
var mayImport = map[string]string{
	"internal/textio":             "",
	"internal/safefile":           "",
	"internal/splitmix":           "",
	"internal/jsonl":              "internal/textio internal/safefile",
	"sim":                         "internal/splitmix internal/textio",
	"maps":                        "sim",
	"heuristic":                   "internal/splitmix internal/textio sim",
	"search":                      "internal/splitmix sim heuristic",
	"search/internal/job/jobtest": "sim maps search internal/testkit",
	"results":                     "internal/textio internal/safefile internal/jsonl sim maps",
	"search/bingo":                "internal/textio",
	"search/bridges":              "internal/textio",
	"search/rps":                  "internal/textio",
	"search/waffle":               "internal/textio",
	"internal/cli":                "internal/textio sim",
	"internal/bot":                "internal/textio internal/cli sim heuristic search",
	"internal/bench":              "internal/textio internal/safefile internal/jsonl internal/cli internal/bot sim maps heuristic search results",
	"internal/puzzle":             "internal/textio internal/safefile internal/cli search/bingo search/bridges search/rps search/waffle",
	"internal/testkit":            "sim maps",
	"contest":                     "internal/bot sim",
	"cmd/bot":                     "internal/bot",
	"cmd/bench":                   "internal/bench",
	"cmd/puzzle":                  "internal/puzzle",
}

func partOf(dir string) string {
	for ; dir != "."; dir = filepath.Dir(dir) {
		if _, ok := mayImport[dir]; ok {
			return dir
		}
	}
	return ""
}

// importsOf leaves out what only tests import.
func importsOf(dir string) []string {
	p, _ := build.ImportDir(dir, 0) // a folder without Go files has none
	return p.Imports
}

func eachImport(t *testing.T, check func(dir, path string)) {
	err := filepath.WalkDir(".", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || dir == "." {
			return err
		}
		if entry.Name() == "testdata" || strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		for _, path := range importsOf(dir) {
			check(filepath.ToSlash(dir), path)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestImportsRunOneWay(t *testing.T) {
	eachImport(t, func(dir, path string) {
		target, ours := strings.CutPrefix(path, module)
		from, to := partOf(dir), partOf(target)
		if ours && (from == "" || from != to && !slices.Contains(strings.Fields(mayImport[from]), to)) {
			t.Errorf("%s may not import %s", dir, target)
		}
	})
}

func TestOnlyTheCommandsKnowACommandLine(t *testing.T) {
	commands := []string{"internal/bench", "internal/puzzle", "internal/puzzle/bridgescmd", "internal/cli/cmdline"}
	eachImport(t, func(dir, path string) {
		parsesFlags := strings.HasPrefix(path, "github.com/spf13/") || slices.Contains(commands, strings.TrimPrefix(path, module))
		if parsesFlags && !slices.Contains(commands, dir) && !strings.HasPrefix(dir, "cmd/") {
			t.Errorf("%s may not import %s", dir, path)
		}
	})
}

func TestTheBotLinksLittle(t *testing.T) {
	for linked, next := []string{"cmd/bot"}, 0; next < len(linked); next++ {
		for _, path := range importsOf(linked[next]) {
			host, _, _ := strings.Cut(path, "/")
			switch dir, ours := strings.CutPrefix(path, module); {
			case ours && !slices.Contains(linked, dir):
				linked = append(linked, dir)
			case ours, !strings.Contains(host, "."), path == "golang.org/x/sync/errgroup", strings.HasPrefix(path, "golang.org/x/text/"):
			default:
				t.Errorf("the bot links %s through %s", path, linked[next])
			}
		}
	}
}
