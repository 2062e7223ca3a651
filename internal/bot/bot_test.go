package bot

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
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

func playerOf(mine string) *player {
	return &player{config: config{mapFile: stdinName}, files: files{stdin: strings.NewReader(mine)}, log: &log{w: io.Discard}}
}

func TestAnswersWhateverTheSearchDoes(t *testing.T) {
	release := make(chan struct{})
	defer close(release)
	for name, misbehave := range map[string]func(context.CancelFunc){
		"panics": func(context.CancelFunc) { panic("boom") },
		"hangs":  func(timeUp context.CancelFunc) { timeUp(); <-release },
	} {
		ctx, cancel := context.WithCancel(t.Context())
		p := playerOf(`R\\L`)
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
	p := playerOf(`R.\`)
	p.solve = func(_ context.Context, _ *sim.Map, o search.Options) (search.Result, error) {
		o.OnImprove(search.Improvement{Route: sim.Route("WRR"), Score: 47})
		panic("boom")
	}
	if route, err := p.answer(t.Context()); err != nil || route.String() != "WRR" {
		t.Errorf("got %q, %v", route, err)
	}
}

func TestAnswersWhenAnInputNeverArrives(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.WriteFile("mine", []byte(`R\L`), 0o600), os.WriteFile("waits", []byte("WW"), 0o600), syscall.Mkfifo("pipe", 0o600)); err != nil {
		t.Fatal(err)
	}
	for args, want := range map[string]string{
		"": "A", "--improve waits": "A", "--improve - mine": "A", "--improve - --prefix W mine": "WA",
		"--improve pipe mine": "A", "--prefix pipe mine": "A", "--weights pipe mine": "A",
	} {
		stdin, writer := io.Pipe()
		var stdout, stderr bytes.Buffer
		code := Main(strings.Fields("--time 1ms "+args), stdin, &stdout, &stderr)
		if _ = writer.Close(); code != 0 || stdout.String() != want+"\n" || !strings.Contains(stderr.String(), "still waiting for") {
			t.Errorf("%q: exit %d with %q and %q", args, code, stdout.String(), stderr.String())
		}
	}
}

// The search stands in for a huge mine: it scores the given route long after time is up.
func TestAGivenRouteIsScoredEvenWhenTimeIsUp(t *testing.T) {
	t.Chdir(t.TempDir())
	for given, want := range map[string]string{"WWW": "A", "LLL": "A", "RLL": "RA"} {
		if err := os.WriteFile("route", []byte(given), 0o600); err != nil {
			t.Fatal(err)
		}
		ctx, timeUp := context.WithCancel(t.Context())
		p := playerOf(`R\#L`)
		p.routeFile = "route"
		p.solve = func(ctx context.Context, m *sim.Map, o search.Options) (search.Result, error) {
			timeUp()
			time.Sleep(2 * windDown)
			return search.Solve(ctx, m, o)
		}
		if route, err := p.answer(ctx); err != nil || route.String() != want {
			t.Errorf("%s became %q, %v", given, route, err)
		}
	}
}

func TestSummaryReadsBack(t *testing.T) {
	var out strings.Builder
	want := Summary{Score: 12, Bound: 14, Nodes: 99, Played: []search.Work{{Strategy: search.Greedy, Nodes: 9}, {Strategy: search.Beam, Nodes: 90}}}
	l := log{w: &out, start: time.Now()}
	l.improvement(search.Improvement{Source: "beam"})
	if _, ok := ParseSummary(out.String()); ok {
		t.Error("found a summary before there was one")
	}
	l.summary(want)
	if got, ok := ParseSummary(out.String()); !ok || !reflect.DeepEqual(got, want) || got.Strategies() != "greedy,beam" {
		t.Errorf("got %+v from %q", got, out.String())
	}
}

func TestWorkersDefaultToTheCoresGranted(t *testing.T) {
	t.Setenv("SLURM_CPUS_PER_TASK", "1")
	for args, want := range map[string]int{"": 1, "--workers 3": 3, "--nodes 9": 0} {
		if c, err := parseFlags(nil, strings.Fields(args)); err != nil || c.options.Workers != want {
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
	if c, err := parseFlags(nil, nil); err != nil || c.options.Weights != want || c.limit != contestTime {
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
		if strings.HasSuffix(path, "/lifter/maps") || strings.HasSuffix(path, "/lifter/results") {
			t.Errorf("the bot links %s, which holds routes and scores", path)
		}
		if path != "golang.org/x/sync/errgroup" && !strings.HasPrefix(path, "golang.org/x/text/") && !strings.HasPrefix(path, "github.com/lambdalifter/lifter/") {
			t.Errorf("the bot links %s", path)
		}
	}
}
