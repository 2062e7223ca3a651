package bot

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/internal/testkit/testenv"
	"github.com/lambdalifter/lifter/search"
	"github.com/lambdalifter/lifter/sim"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"bot": func() { os.Exit(Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) },
	})
}

func TestScripts(t *testing.T) { testscript.Run(t, testscript.Params{Dir: "testdata"}) }

// hard is a mine that the bot does not prove, so that it waits for a signal.
var hard = "R" + strings.Repeat(".", 29) + "L\n" + strings.Repeat(`.*\..*.\*..\.*..\\*..*.\..*\.*`+"\n"+`..\.*...\..*..\..*...\*...*..\`+"\n", 8)

func TestAnswersASignalWithItsBestRoute(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		cmd := exec.CommandContext(t.Context(), "bot", "-v")
		var stdout bytes.Buffer
		cmd.Stdin, cmd.Stdout = strings.NewReader(hard), &stdout
		stderr, err := cmd.StderrPipe()
		if err == nil {
			err = cmd.Start()
		}
		if err != nil {
			t.Fatal(err)
		}
		progress := bufio.NewReader(stderr)
		if _, err := progress.ReadString('\n'); err != nil {
			t.Fatal(err)
		}
		if err := cmd.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		_, _ = io.Copy(io.Discard, progress)
		err = cmd.Wait()
		route, skipped := sim.ParseRoute(stdout.String())
		if score := sim.Play(minetest.Parse(t, hard), route).Score(); err != nil || skipped > 0 || score <= 0 {
			t.Errorf("%v: printed %q, which scores %d; %v", signal, stdout.String(), score, err)
		}
	}
}

func TestAnswersWhateverTheSearchDoes(t *testing.T) {
	release := make(chan struct{})
	defer close(release)
	for name, misbehave := range map[string]func(context.CancelFunc){
		"panics": func(context.CancelFunc) { panic("boom") },
		"hangs":  func(timeUp context.CancelFunc) { timeUp(); <-release },
	} {
		ctx, cancel := context.WithCancel(t.Context())
		p := player{stdin: strings.NewReader(`R\\L`), log: &log{w: io.Discard}}
		p.solve = func(_ context.Context, _ *sim.Map, o search.Options) (search.Result, error) {
			o.OnImprove(search.Improvement{Route: sim.Route("R"), Score: 49})
			misbehave(cancel)
			return search.Result{}, nil
		}
		if route, err := p.answer(ctx); err != nil || route.String() != "RA" {
			t.Errorf("a search that %s: got %q, %v", name, route, err)
		}
		cancel()
	}
}

func TestTheLastResortKeepsToTheStepLimit(t *testing.T) {
	p := player{stdin: strings.NewReader(`R.\`), log: &log{w: io.Discard}}
	p.solve = func(_ context.Context, _ *sim.Map, o search.Options) (search.Result, error) {
		o.OnImprove(search.Improvement{Route: sim.Route("WRR"), Score: 47})
		panic("boom")
	}
	if route, err := p.answer(t.Context()); err != nil || route.String() != "WRR" {
		t.Errorf("got %q, %v", route, err)
	}
}

func TestAnswersWhenTheMapNeverArrives(t *testing.T) {
	stdin, writer := io.Pipe()
	defer writer.Close() //nolint:errcheck // a pipe
	var stdout bytes.Buffer
	if code := Main([]string{"--time", "1ms"}, stdin, &stdout, io.Discard); code != 0 || stdout.String() != "A\n" {
		t.Errorf("exit %d with %q", code, stdout.String())
	}
}

func TestSummaryReadsBack(t *testing.T) {
	var out strings.Builder
	want := Summary{Score: 12, Bound: 14, Nodes: 99}
	l := log{w: &out, start: time.Now()}
	l.improvement(search.Improvement{Source: "beam"})
	if _, ok := ParseSummary(out.String()); ok {
		t.Error("found a summary before there was one")
	}
	l.summary(want)
	if got, ok := ParseSummary(out.String()); !ok || got != want {
		t.Errorf("got %+v from %q", got, out.String())
	}
}

func TestWorkersDefaultToTheCoresGranted(t *testing.T) {
	t.Setenv("SLURM_CPUS_PER_TASK", "1")
	for args, want := range map[string]int{"": 1, "--workers 3": 3, "--nodes 9": 0} {
		if c, err := parseFlags(strings.Fields(args)); err != nil || c.options.Workers != want {
			t.Errorf("%q: got %d workers, %v", args, c.options.Workers, err)
		}
	}
}

func TestLinkedWeightsAreTheDefault(t *testing.T) {
	var want heuristic.Weights
	if err := want.Set("reward", 3); err != nil {
		t.Fatal(err)
	}
	_, linkedWeights, _ = strings.Cut(LinkerFlag(want), "=")
	defer func() { linkedWeights = "" }()
	if c, err := parseFlags(nil); err != nil || c.options.Weights != want || c.limit != contestTime {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestLinksOnlyTheStandardLibraryErrgroupAndText(t *testing.T) {
	list := exec.Command(testenv.Program(t, "go"), "list", "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}", ".")
	list.Dir = filepath.Join(testenv.Root(), "cmd", "bot")
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	for path := range strings.FieldsSeq(string(out)) {
		if path != "golang.org/x/sync/errgroup" && !strings.HasPrefix(path, "golang.org/x/text/") && !strings.HasPrefix(path, "github.com/lambdalifter/lifter/") {
			t.Errorf("the bot links %s", path)
		}
	}
}
