package submission

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lambdalifter/lifter/internal/bot"
)

const (
	module     = "github.com/lambdalifter/lifter"
	botPackage = "./cmd/bot"
)

// stageOwn puts Lifter's source in stage, and builds its bot from that.
func stageOwn(ctx context.Context, spec Spec, stage string) (content, error) {
	src := filepath.Join(stage, "src")
	if err := copySource(ctx, spec.Source, src, spec.Arch); err != nil {
		return content{}, err
	}
	ldflags := "-s -w " + bot.LinkerFlag(spec.Weights)
	if _, err := goTool(ctx, src, spec.Arch, "build", "-trimpath", "-buildvcs=false", "-ldflags", ldflags, "-o", filepath.Join(stage, "lifter"), botPackage); err != nil {
		return content{}, err
	}
	weights, err := spec.Weights.MarshalJSON()
	if err != nil {
		return content{}, err
	}
	about := fmt.Sprintf(`A Lambda Lifting bot made with Lifter %s. "lifter" is a static binary for
linux/%s and needs no packages. It reads a map on standard input and prints a
route when that is proved optimal, after 150 seconds, or on SIGINT.

Its weights are those in src/weights.json. To build it again, in src/:

  CGO_ENABLED=0 GOOS=linux GOARCH=%[2]s go build -trimpath -ldflags '%s' -o ../lifter %s
`, bot.Version(), spec.Arch, ldflags, botPackage)
	return content{about: about}, os.WriteFile(filepath.Join(src, "weights.json"), append(weights, '\n'), 0o644)
}

// findSource returns the top of the checkout that contains dir.
func findSource(dir string) (string, error) {
	start, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(start); err != nil {
		return "", fmt.Errorf("--source: %w", err)
	}
	for here := start; ; here = filepath.Dir(here) {
		mod, _ := os.ReadFile(filepath.Join(here, "go.mod"))
		words := strings.Fields(string(mod))
		if i := slices.Index(words, module); i > 0 && words[i-1] == "module" {
			return here, nil
		}
		if here == filepath.Dir(here) {
			return "", fmt.Errorf("%s is not in a checkout of Lifter; name one with --source, or package another bot with --bot", start)
		}
	}
}

// copySource copies what the bot is built from, and nothing else that may lie
// in a checkout: its packages' files for any system, and its profile.
func copySource(ctx context.Context, source, target, arch string) error {
	const files = `{{if and .Module .Module.Main}}{{$dir := slice .ImportPath (len .Module.Path)}}` +
		`{{range .GoFiles}}{{$dir}}/{{println .}}{{end}}{{range .SFiles}}{{$dir}}/{{println .}}{{end}}` +
		`{{range .IgnoredGoFiles}}{{$dir}}/{{println .}}{{end}}{{range .EmbedFiles}}{{$dir}}/{{println .}}{{end}}{{end}}`
	list, err := goTool(ctx, source, arch, "list", "-deps", "-pgo=off", "-buildvcs=false", "-f", files, botPackage)
	if err != nil {
		return err
	}
	for name := range strings.Lines("go.mod\ngo.sum\n" + list) {
		if name = strings.TrimSpace(name); name != "" && !strings.HasSuffix(name, "_test.go") {
			if err := copyFile(source, target, name); err != nil {
				return err
			}
		}
	}
	for _, name := range []string{botPackage + "/default.pgo", "LICENSE"} {
		if err := copyFile(source, target, name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func copyFile(source, target, name string) error {
	info, err := os.Stat(filepath.Join(source, name))
	if err != nil {
		return err
	}
	data, err := os.ReadFile(filepath.Join(source, name))
	if err != nil {
		return err
	}
	path := filepath.Join(target, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644|info.Mode()&0o111)
}

// goTool runs the go command for the oldest processors of arch, whatever the
// user's own settings are.
func goTool(ctx context.Context, dir, arch string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	cmd.Env = append(cmd.Environ(), "CGO_ENABLED=0", "GOOS=linux", "GOARCH="+arch,
		"GOAMD64=v1", "GO386=sse2", "GOARM64=v8.0", "GOWORK=off", "GOFLAGS=-mod=readonly")
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, &stderr)
	}
	return string(out), nil
}
