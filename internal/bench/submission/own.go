package submission

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/lambdalifter/lifter/internal/bot"
)

const (
	module     = "github.com/lambdalifter/lifter"
	botPackage = "./cmd/bot"
)

// machineNames has a shell pattern for what "uname -m" prints on each processor.
var machineNames = map[string]string{"386": "i?86", "amd64": "x86_64", "arm64": "aarch64"}

// DefaultArchs are the judges' processor, today's commonest, and this machine's.
func DefaultArchs() []string {
	if runtime.GOARCH == "arm64" {
		return []string{"386", "amd64", "arm64"}
	}
	return []string{"386", "amd64"}
}

// stageOwn puts Lifter's source in stage, and builds its bot from that. The first
// processor's binary is lifter, and install swaps in another that suits the machine.
func stageOwn(ctx context.Context, spec Spec, stage string) (content, error) {
	src := filepath.Join(stage, "src")
	ldflags := "-s -w " + bot.LinkerFlag(spec.Weights)
	c := content{testing: true}
	for i, arch := range spec.Archs {
		binary := "lifter"
		if i > 0 {
			binary = "bin/lifter-" + arch
			c.install += fmt.Sprintf("case $(uname -m) in %s) rm lifter && cp %s lifter && chmod +x lifter ;; esac\n", machineNames[arch], binary)
		}
		if err := copySource(ctx, spec.Source, src, arch); err != nil {
			return content{}, err
		}
		if _, err := goTool(ctx, src, arch, "build", "-trimpath", "-buildvcs=false", "-ldflags", ldflags, "-o", filepath.Join(stage, binary), botPackage); err != nil {
			return content{}, err
		}
	}
	weights, err := spec.Weights.MarshalJSON()
	if err != nil {
		return content{}, err
	}
	licences, err := notices(ctx, src, spec.Archs[0])
	if err != nil {
		return content{}, err
	}
	c.about = fmt.Sprintf(`A Lambda Lifting bot made with Lifter %s. "lifter" is a static binary for
linux/%s; "install" replaces it with one from bin/ if that suits the machine.
It needs no packages, but Linux 3.2 or later, and so asks for Debian testing.
It reads a map on standard input and prints a route when that is proved optimal,
after 150 seconds, or on SIGINT. NOTICES has the licences of what it links.

Its weights are those in src/weights.json. To build it again, in src/:

  CGO_ENABLED=0 GOOS=linux GOARCH=%[2]s go build -trimpath -ldflags '%s' -o ../lifter %s
`, bot.Version(), spec.Archs[0], ldflags, botPackage)
	return c, errors.Join(
		os.WriteFile(filepath.Join(src, "weights.json"), append(weights, '\n'), 0o644),
		os.WriteFile(filepath.Join(stage, "NOTICES"), []byte(licences), 0o644),
	)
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

// goTool runs the go command for the oldest processors of arch, whatever the
// user's own settings are.
func goTool(ctx context.Context, dir, arch string, args ...string) (string, error) {
	cmd := goCommand(ctx, dir, args...)
	cmd.Env = append(cmd.Env, "CGO_ENABLED=0", "GOOS=linux", "GOARCH="+arch, "GOAMD64=v1", "GO386=sse2", "GOARM64=v8.0")
	return output(cmd)
}
