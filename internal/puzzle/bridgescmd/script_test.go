package bridgescmd_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/xml"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/cli/cmdline"
	"github.com/lambdalifter/lifter/internal/puzzle"
	"github.com/lambdalifter/lifter/internal/puzzle/bridgescmd"
	"github.com/lambdalifter/lifter/internal/testkit/testenv"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"puzzle": func() { os.Exit(puzzle.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) },
	})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits is the script command "exits CODE PROGRAM ARGS...".
func exits(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if failure, ok := ts.Exec(args[1], args[2:]...).(interface{ ExitCode() int }); ok {
		got = failure.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit code %d, want %s", got, args[0])
	}
}

// run runs a bridges command that must succeed, and returns its output.
func run(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	code := puzzle.Main(append([]string{"bridges"}, args...), strings.NewReader(stdin), &stdout, &stderr)
	if code != cli.ExitOK || stderr.Len() > 0 {
		t.Fatalf("%v: exit code %d\n%s%s", args, code, &stdout, &stderr)
	}
	return stdout.String()
}

func TestEachFormOfAnswerPassesCheck(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "bridges", "benchmark"), "Hs_16_*_001.has"))
	if len(paths) == 0 {
		t.Fatal("found no instances")
	}
	for _, path := range paths {
		run(t, run(t, "", "solve", path), "check")
		run(t, run(t, "", "solve", "--json", path), "check", path, "--bridges", "-")
	}
	run(t, run(t, "", "solve", "--json", "--steps", paths[len(paths)-1]), "check", paths[len(paths)-1], "--bridges", "-")
}

func TestSVGHasEveryBridgeAndIsland(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.svg")
	run(t, "", "solve", "--svg", path, "23\n.1")
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var svg struct {
		Lines   []struct{} `xml:"g>line"`
		Circles []struct{} `xml:"g>circle"`
		Numbers []string   `xml:"g>text"`
	}
	if err := xml.Unmarshal(text, &svg); err != nil || len(svg.Lines) != 3 || len(svg.Circles) != 3 || strings.Join(svg.Numbers, "") != "231" {
		t.Errorf("got %+v, %v from\n%s", svg, err, text)
	}
}

func TestPlayServesItsPuzzleOnLoopbackUntilStopped(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	output, stdout := io.Pipe()
	code := make(chan int, 1)
	go func() {
		code <- cmdline.Run(ctx, bridgescmd.Command(), []string{"play", "3x1m2:1a1"}, nil, stdout, io.Discard)
		_ = stdout.Close()
	}()
	line, _ := bufio.NewReader(output).ReadString('\n')
	address := regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(line)
	if address == "" {
		t.Fatalf("no address in %q", line)
	}
	resp, err := http.Post(address+"api/start", "application/json", strings.NewReader("{}"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = resp.Body.Close() }()
	if body, err := io.ReadAll(resp.Body); err != nil || !bytes.Contains(body, []byte(`"puzzle":"1.1\n"`)) {
		t.Errorf("got %s, %v", body, err)
	}
	stop()
	if got := <-code; got != cli.ExitOK {
		t.Errorf("exit code %d", got)
	}
}
