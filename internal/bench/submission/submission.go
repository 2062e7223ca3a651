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

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/internal/safefile"
)

// Archs are the processors that a submission can be built for.
var Archs = []string{"386", "amd64", "arm64"}

// Spec says what to build.
type Spec struct {
	Team      string
	Members   []string // default: git's user
	Source    string   // default: the checkout around the current folder, or for a Wrapped bot that folder
	OutDir    string
	Force     bool          // replaces a file that is no archive of ours
	TrialTime time.Duration // until the trial's SIGINT

	// Wrapped, if set, takes the place of Lifter's bot, which Archs and Weights are for.
	Wrapped *Wrapped
	Archs   []string // the first is the one that needs no install
	Weights heuristic.Weights
}

// Built describes a finished archive.
type Built struct {
	Path  string
	Trial *Trial // nil if this machine cannot run the bot
	Listing
}

// Listing says what became of the files in a Wrapped bot's folder.
type Listing struct {
	WentIn  []string
	LeftOut []Omission
}

// hint names what a bot that fails may be missing.
func (l Listing) hint() string {
	const most = 8
	var names []string
	for _, omission := range l.LeftOut {
		if omission.Reason != BenchOutput {
			names = append(names, fmt.Sprintf("%s (%s)", omission.Name, omission.Reason))
		}
	}
	if len(names) == 0 {
		return ""
	}
	if len(names) > most {
		names = append(names[:most], "and more")
	}
	return "\nleft out: " + strings.Join(names, ", ") + "\n--install builds files, and --include adds them"
}

var teamNumber = regexp.MustCompile(`^[0-9]{8}$`)

// Build writes the archive. It leaves none, and keeps any earlier one, unless
// every step succeeds.
func Build(ctx context.Context, spec Spec, warn func(string)) (Built, error) {
	if !teamNumber.MatchString(spec.Team) {
		return Built{}, fmt.Errorf("--team must be the team's 8-digit number, not %q", spec.Team)
	}
	if len(spec.Archs) == 0 {
		spec.Archs = DefaultArchs()
	}
	for _, arch := range spec.Archs {
		if !slices.Contains(Archs, arch) {
			return Built{}, fmt.Errorf("--arch must be among %s, not %q", strings.Join(Archs, ", "), arch)
		}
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
	archive, built, err := packAndTry(ctx, spec, warn)
	if err != nil {
		return Built{}, err
	}
	if err := os.MkdirAll(cmp.Or(spec.OutDir, "."), 0o777); err != nil {
		return Built{}, err
	}
	built.Path = filepath.Join(spec.OutDir, "icfp-"+spec.Team+".tgz")
	file := safefile.Output{Path: built.Path, Kind: "an archive that the bench made", Replaces: isOurArchive, Force: spec.Force}
	return built, file.Write(archive)
}

func packAndTry(ctx context.Context, spec Spec, warn func(string)) (archive []byte, built Built, err error) {
	work, remove, err := newWorkFolder()
	if err != nil {
		return nil, Built{}, err
	}
	defer remove()
	stage := filepath.Join(work, "stage")
	c, err := assemble(ctx, spec, stage, warn)
	if err != nil {
		return nil, Built{}, err
	}
	if archive, err = pack(stage, c.products); err != nil {
		return nil, Built{}, err
	}
	built.Listing = c.Listing
	built.Trial, err = try(ctx, spec, archive, filepath.Join(work, "trial"), warn)
	if errors.Is(err, errOtherSystem) {
		warn(fmt.Sprintf("this machine cannot run linux/%s programs, so the archive is untested", strings.Join(spec.Archs, " or ")))
	} else if err != nil {
		return nil, Built{}, fmt.Errorf("the archive failed its check: %w%s", err, c.hint())
	}
	return archive, built, nil
}

// content is what differs between the archives of Lifter's bot and of another.
type content struct {
	install  string   // commands for the install script, which runs in the archive's top folder
	packages []string // of Debian
	testing  bool     // the judges are to use Debian testing
	products []string // see pack
	Listing
	about string // for the README
}

// assemble lays out the archive in stage.
func assemble(ctx context.Context, spec Spec, stage string, warn func(string)) (c content, err error) {
	if spec.Wrapped != nil {
		c, err = spec.Wrapped.stage(ctx, spec.Source, stage, warn)
	} else {
		c, err = stageOwn(ctx, spec, stage)
	}
	if err != nil {
		return content{}, err
	}
	list := "PACKAGES"
	if c.testing {
		list = "PACKAGES-TESTING"
	}
	var packages strings.Builder
	for _, name := range c.packages {
		fmt.Fprintln(&packages, name)
	}
	install := "#!/bin/sh\nset -e\ncd \"$(dirname \"$0\")\"\nchmod +x lifter\n" + c.install
	readme := fmt.Sprintf("Team %s\nMembers: %s\n\n%s", spec.Team, cmp.Or(strings.Join(spec.Members, ", "), "not given"), c.about)
	return c, errors.Join(
		os.WriteFile(filepath.Join(stage, "install"), []byte(install), 0o755),
		os.WriteFile(filepath.Join(stage, list), []byte(packages.String()), 0o644),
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
