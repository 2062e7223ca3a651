// Package submission builds the contest's archive, and tries it as the judges
// would. The bot is compiled from the very files that go into src/, so the
// archive's source is known to be complete.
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

	"github.com/google/renameio/v2"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/internal/bot"
)

// Archs are the processors that a submission can be built for.
var Archs = []string{"amd64", "386", "arm64"}

// Spec says what to build.
type Spec struct {
	Team    string
	Members []string // default: git's user
	Arch    string
	Weights heuristic.Weights
	Source  string // default: the checkout around the current folder
	OutDir  string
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
	source, err := findSource(spec.Source)
	if err != nil {
		return Built{}, err
	}
	if len(spec.Members) == 0 {
		spec.Members = gitUser(ctx, source)
		warn(fmt.Sprintf("the README must name the team's members, and names %d from git's user.name; give each with --member", len(spec.Members)))
	}
	work, err := os.MkdirTemp("", "lifter-package-")
	if err != nil {
		return Built{}, err
	}
	defer func() { _ = os.RemoveAll(work) }()

	stage := filepath.Join(work, "stage")
	if err := assemble(ctx, spec, source, stage); err != nil {
		return Built{}, err
	}
	archive, err := pack(stage)
	if err != nil {
		return Built{}, err
	}
	built := Built{Path: filepath.Join(spec.OutDir, "icfp-"+spec.Team+".tgz")}
	built.Trial, err = try(ctx, archive, filepath.Join(work, "trial"))
	if errors.Is(err, errForeign) {
		warn(fmt.Sprintf("this machine cannot run linux/%s programs, so the archive is untested", spec.Arch))
	} else if err != nil {
		return Built{}, fmt.Errorf("the archive failed its check: %w", err)
	}
	if err := os.MkdirAll(filepath.Dir(built.Path), 0o777); err != nil {
		return Built{}, err
	}
	return built, renameio.WriteFile(built.Path, archive, 0o666)
}

const installScript = `#!/bin/sh
# The bot is a static binary, so there is nothing to build.
set -e
cd "$(dirname "$0")"
chmod +x lifter
`

// assemble lays out the archive's content in stage.
func assemble(ctx context.Context, spec Spec, source, stage string) error {
	src := filepath.Join(stage, "src")
	if err := copySource(ctx, source, src, spec.Arch); err != nil {
		return err
	}
	ldflags := "-s -w " + bot.LinkerFlag(spec.Weights)
	if _, err := goTool(ctx, src, spec.Arch, "build", "-trimpath", "-buildvcs=false", "-ldflags", ldflags, "-o", filepath.Join(stage, "lifter"), botPackage); err != nil {
		return err
	}
	weights, err := spec.Weights.MarshalJSON()
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(stage, "install"), []byte(installScript), 0o755),
		os.WriteFile(filepath.Join(stage, "PACKAGES"), nil, 0o644),
		os.WriteFile(filepath.Join(stage, "README"), []byte(readme(spec, ldflags)), 0o644),
		os.WriteFile(filepath.Join(src, "weights.json"), append(weights, '\n'), 0o644),
	)
}

func readme(spec Spec, ldflags string) string {
	return fmt.Sprintf(`Team %s
Members: %s

A Lambda Lifting bot made with Lifter %s. "lifter" is a static binary for
linux/%s and needs no packages. It reads a map on standard input and prints a
route when that is proved optimal, after 150 seconds, or on SIGINT.

Its weights are those in src/weights.json. To build it again, in src/:

  CGO_ENABLED=0 GOOS=linux GOARCH=%[4]s go build -trimpath -ldflags '%s' -o ../lifter %s
`, spec.Team, cmp.Or(strings.Join(spec.Members, ", "), "not given"), bot.Version(), spec.Arch, ldflags, botPackage)
}

func gitUser(ctx context.Context, dir string) []string {
	out, _ := exec.CommandContext(ctx, "git", "-C", dir, "config", "user.name").Output()
	if name := strings.TrimSpace(string(out)); name != "" {
		return []string{name}
	}
	return nil
}
