package tune

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/bench/runs"
	"github.com/lambdalifter/lifter/results"
)

func TestMain(m *testing.M) {
	if code, ran := arena.Subprocess(os.Args[1:], os.Stdin, os.Stdout, os.Stderr); ran {
		os.Exit(code)
	}
	os.Exit(m.Run())
}

// openSession resumes or starts a study of a bot whose best route is RR.
func openSession(t *testing.T, dir string) (*Session, *Study) {
	t.Helper()
	warn := func(message string) { t.Log(message) }
	a, err := arena.New(arena.Config{Bot: arena.Bot{Command: "echo {route}"}, Time: time.Minute, Memory: 1e9, Jobs: 1, Warn: warn})
	if err != nil {
		t.Fatal(err)
	}
	setup := Setup{
		Arena: a, Store: results.Store{Dir: dir}, Out: filepath.Join(dir, "tuned.json"), Ranges: "route WRR|RR", RangesFile: "ranges.txt",
		Plan: Plan{Seeds: 1, FinalSeeds: 1, HeldOut: 0.35, Spread: 0.6, Seed: 1}, Options: Options{Generations: 1},
	}
	for _, mine := range []string{`R\L...`, `R\L###`, `R\L***`} {
		m, err := mapset.Read(mine, "test", strings.NewReader(mine), nil)
		if setup.Maps = append(setup.Maps, m); err != nil {
			t.Fatal(err)
		}
	}
	session, err := NewSession(setup)
	if err != nil {
		t.Fatal(err)
	}
	study, err := session.Open(runs.Naming{Name: "study", Resume: true, Warn: warn})
	if err != nil {
		t.Fatal(err)
	}
	return session, study
}

func TestAStudyIsPlayedAndResumed(t *testing.T) {
	dir := t.TempDir()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	first, cut := openSession(t, dir)
	err := first.Run(ctx, func(_ float64, s *Study) {
		if len(s.Games) == 2 {
			stop()
		}
	})
	if !errors.Is(err, context.Canceled) || first.Close() != nil {
		t.Fatalf("stopping gave %v", err)
	}

	second, study := openSession(t, dir)
	if len(cut.Games) != 2 || len(study.Games) != 2 {
		t.Fatalf("it stopped with %d games, and went on from %d", len(cut.Games), len(study.Games))
	}
	if err := errors.Join(second.Run(t.Context(), func(float64, *Study) {}), second.Close()); err != nil {
		t.Fatal(err)
	}
	_, err = second.Save()
	if tuned, _ := arena.LoadTuned(second.Out); err != nil || tuned.Command != "echo RR" || tuned.Template != "echo {route}" {
		t.Errorf("it saved %+v; %v", tuned, err)
	}
}
