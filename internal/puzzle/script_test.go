package puzzle

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/testkit/testenv"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"puzzle": func() {
		systemWords = "system-words"
		os.Exit(Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	}})
}

func runScripts(t *testing.T, dir string) {
	testscript.Run(t, testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			// A program built with -race otherwise sleeps for a second as it exits.
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits is the script command "exits CODE PROGRAM ARG...".
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := cli.ExitOK
	switch err := ts.Exec(args[1], args[2:]...).(type) { //nolint:errorlint // Exec does not wrap.
	case nil:
	case interface{ ExitCode() int }:
		code = err.ExitCode()
	default:
		ts.Fatalf("%v", err)
	}
	if fmt.Sprint(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

func TestScripts(t *testing.T) { runScripts(t, "testdata") }

var consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")

// TestDocs runs the console blocks of the manual. "cat FILE" provides a file,
// and any other command must print exactly what is shown.
func TestDocs(t *testing.T) {
	dir := t.TempDir()
	for _, page := range []string{"bridges", "waffle", "bingo", "rps"} {
		text, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", page+".md"))
		if err != nil {
			t.Fatal(err)
		}
		var script txtar.Archive
		for _, block := range consoleBlock.FindAllStringSubmatch(string(text), -1) {
			for _, example := range strings.Split("\n"+strings.TrimSpace(block[1]), "\n$ ")[1:] {
				addExample(&script, example)
			}
		}
		if len(script.Comment) == 0 {
			t.Errorf("%s has no examples", page)
		}
		if err := os.WriteFile(filepath.Join(dir, page+".txtar"), txtar.Format(&script), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	runScripts(t, dir)
}

func addExample(script *txtar.Archive, example string) {
	command, shown, _ := strings.Cut(example, "\n")
	name, isFile := strings.CutPrefix(command, "cat ")
	if !isFile {
		name = fmt.Sprint("want", len(script.Files))
		command, input, redirected := strings.Cut(command, " < ")
		if redirected {
			script.Comment = fmt.Appendf(script.Comment, "stdin %s\n", input)
		}
		script.Comment = fmt.Appendf(script.Comment, "exec %s\ncmp stdout %s\n", command, name)
	}
	script.Files = append(script.Files, txtar.File{Name: name, Data: []byte(shown)})
}
