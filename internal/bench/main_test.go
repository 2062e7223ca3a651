package bench

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/lambdalifter/lifter/internal/bot"
	"github.com/lambdalifter/lifter/internal/testkit/testenv"
	"github.com/lambdalifter/lifter/results"
)

func TestMain(m *testing.M) {
	// Under the race detector, every worker would sleep a second before it exits.
	if err := os.Setenv("GORACE", "atexit_sleep_ms=0"); err != nil {
		panic(err)
	}
	testscript.Main(m, map[string]func(){
		"bot":   func() { os.Exit(bot.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) },
		"bench": func() { os.Exit(Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) },
	})
}

// testKey finds a script's own test.
type testKey struct{}

func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"needs": func(ts *testscript.TestScript, _ bool, programs []string) {
				testenv.Program(ts.Value(testKey{}).(testing.TB), programs...)
			},
		},
		Setup: func(env *testscript.Env) error {
			env.Setenv("LIFTER_CACHE", filepath.Join(env.WorkDir, "cache"))
			env.Values[testKey{}] = env.T()
			env.Vars = append(env.Vars, testenv.GitSettings()...)
			return nil
		},
	})
}

// desk is a folder in which to run commands.
type desk struct {
	*testing.T
	dir string
}

func newDesk(t *testing.T) desk {
	d := desk{t, t.TempDir()}
	d.write("one.map", "#####\n#R\\L#\n#####\n")
	return d
}

func (d desk) write(name, text string) {
	d.Helper()
	if err := os.WriteFile(filepath.Join(d.dir, name), []byte(text), 0o777); err != nil {
		d.Fatal(err)
	}
}

// read returns "" for a file that is not there yet.
func (d desk) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(d.dir, name))
	return strings.TrimSpace(string(text))
}

func (d desk) load(name string) *results.Run {
	d.Helper()
	run, err := results.Store{Dir: filepath.Join(d.dir, "results")}.Load(name)
	if err != nil {
		d.Fatal(err)
	}
	return run
}

// started is a shell command under way.
type started struct {
	*exec.Cmd
	desk           desk
	stdout, stderr bytes.Buffer
}

func (d desk) start(line string) *started {
	d.Helper()
	ctx, cancel := context.WithTimeout(d.Context(), 3*time.Minute)
	d.Cleanup(cancel)
	s := &started{Cmd: exec.CommandContext(ctx, "sh", "-c", line), desk: d}
	s.Dir, s.Stdout, s.Stderr = d.dir, &s.stdout, &s.stderr
	s.Env = slices.Concat(s.Environ(), testenv.GitSettings(), []string{"LIFTER_CACHE=" + filepath.Join(d.dir, "cache")})
	if err := s.Start(); err != nil {
		d.Fatal(err)
	}
	return s
}

func (s *started) exits(code int) *started {
	s.desk.Helper()
	if err := s.Wait(); s.ProcessState.ExitCode() != code {
		s.desk.Fatalf("%s: %v, want exit %d\n%s%s", s.Args[2], err, code, &s.stdout, &s.stderr)
	}
	return s
}

func (d desk) run(line string) string {
	d.Helper()
	return strings.TrimSpace(d.start(line).exits(0).stdout.String())
}

func (d desk) await(what string, done func() bool) {
	d.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.Fatalf("gave up waiting for %s", what)
		}
	}
}

// awaitFile returns the content of a file once it has some.
func (d desk) awaitFile(name string) string {
	d.Helper()
	d.await(name, func() bool { return d.read(name) != "" })
	return d.read(name)
}

// samePlay fails unless the runs have the same cases, scores and routes.
func (d desk) samePlay(nameA, nameB string) {
	d.Helper()
	a, b := d.load(nameA), d.load(nameB)
	if len(a.Cases) != len(b.Cases) || a.Total() <= 0 {
		d.Fatalf("%s has %d cases worth %d, and %s has %d", nameA, len(a.Cases), a.Total(), nameB, len(b.Cases))
	}
	for i, x := range a.Cases {
		if y := b.Cases[i]; x.Key != y.Key || x.Score != y.Score || x.Route != y.Route {
			d.Errorf("%s has %+v\n%s has %+v", nameA, x, nameB, y)
		}
	}
}
