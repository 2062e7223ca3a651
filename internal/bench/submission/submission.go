// Package submission builds the contest's archive, and tries it as the judges
// would. Lifter's own bot is compiled from the very files that go into src/, and
// any other bot is run from there, so the archive's source is known to be complete.
package submission

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/google/renameio/v2"

	"github.com/lambdalifter/lifter/heuristic"
)

// Archs are the processors that a submission can be built for.
var Archs = []string{"amd64", "386", "arm64"}

// Spec says what to build.
type Spec struct {
	Team      string
	Members   []string // default: git's user
	Source    string   // default: the checkout around the current folder, or for a Wrapped bot that folder
	OutDir    string
	TrialTime time.Duration // until the trial's SIGINT

	// Wrapped, if set, takes the place of Lifter's bot, which Arch and Weights are for.
	Wrapped *Wrapped
	Arch    string
	Weights heuristic.Weights
}

// Built describes a finished archive.
type Built struct {
	Path  string
	Trial *Trial // nil if this machine cannot run the bot
}

var teamNumber = regexp.MustCompile(`^[0-9]{8}$`)

// Build writes the archive. It leaves none, and keeps any earlier one, unless
// every step succeeds.
func Build(ctx context.Context, spec Spec, warn func(string)) (Built, error) {
	if !teamNumber.MatchString(spec.Team) {
		return Built{}, fmt.Errorf("--team must be the team's 8-digit number, not %q", spec.Team)
	}
	if !slices.Contains(Archs, spec.Arch) {
		return Built{}, fmt.Errorf("--arch must be one of %s, not %q", strings.Join(Archs, ", "), spec.Arch)
	}
	var err error
	if spec.Source = cmp.Or(spec.Source, "."); spec.Wrapped == nil {
		if spec.Source, err = findSource(spec.Source); err != nil {
			return Built{}, err
		}
	}
	if len(spec.Members) == 0 {
		spec.Members = gitUser(ctx, spec.Source)
		warn(fmt.Sprintf("the README must name the team's members, and names %d from git's user.name; give each with --member", len(spec.Members)))
	}
	work, err := os.MkdirTemp("", "lifter-package-")
	if err != nil {
		return Built{}, err
	}
	defer func() { _ = os.RemoveAll(work) }()

	stage := filepath.Join(work, "stage")
	if err := assemble(ctx, spec, stage, warn); err != nil {
		return Built{}, err
	}
	archive, err := pack(stage)
	if err != nil {
		return Built{}, err
	}
	built := Built{Path: filepath.Join(spec.OutDir, "icfp-"+spec.Team+".tgz")}
	built.Trial, err = try(ctx, spec, archive, filepath.Join(work, "trial"), warn)
	if errors.Is(err, errOtherSystem) {
		warn(fmt.Sprintf("this machine cannot run linux/%s programs, so the archive is untested", spec.Arch))
	} else if err != nil {
		return Built{}, fmt.Errorf("the archive failed its check: %w", err)
	}
	if err := os.MkdirAll(filepath.Dir(built.Path), 0o777); err != nil {
		return Built{}, err
	}
	return built, renameio.WriteFile(built.Path, archive, 0o666)
}

// content is what differs between the archives of Lifter's bot and of another.
type content struct {
	install  string   // commands for the install script, which runs in the archive's top folder
	packages []string // of Debian
	about    string   // for the README
}

// assemble lays out the archive in stage.
func assemble(ctx context.Context, spec Spec, stage string, warn func(string)) (err error) {
	var c content
	if spec.Wrapped != nil {
		c, err = spec.Wrapped.stage(spec.Source, stage, warn)
	} else {
		c, err = stageOwn(ctx, spec, stage)
	}
	if err != nil {
		return err
	}
	var packages strings.Builder
	for _, name := range c.packages {
		fmt.Fprintln(&packages, name)
	}
	install := "#!/bin/sh\nset -e\ncd \"$(dirname \"$0\")\"\nchmod +x lifter\n" + c.install
	readme := fmt.Sprintf("Team %s\nMembers: %s\n\n%s", spec.Team, cmp.Or(strings.Join(spec.Members, ", "), "not given"), c.about)
	return errors.Join(
		os.WriteFile(filepath.Join(stage, "install"), []byte(install), 0o755),
		os.WriteFile(filepath.Join(stage, "PACKAGES"), []byte(packages.String()), 0o644),
		os.WriteFile(filepath.Join(stage, "README"), []byte(readme), 0o644),
	)
}

func gitUser(ctx context.Context, dir string) []string {
	out, _ := exec.CommandContext(ctx, "git", "-C", dir, "config", "user.name").Output()
	if name := strings.TrimSpace(string(out)); name != "" {
		return []string{name}
	}
	return nil
}
