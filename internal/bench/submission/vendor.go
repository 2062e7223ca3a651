package submission

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// goModule is what "go mod edit -json" prints.
type goModule struct {
	Require []struct{ Path string }
	Replace []struct {
		Old, New struct{ Path, Version string }
	}
}

// goCommand runs the go tool, whatever the user's own flags and workspace are.
func goCommand(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GOWORK=off", "GOFLAGS=-mod=readonly")
	return cmd
}

// vendorModules gives each Go module that was copied to target a copy of the
// packages that it imports, so that it builds with no network and no folder that
// a "replace" names. It returns the folders that it made.
func (s *selection) vendorModules(ctx context.Context, target string) (made []string, err error) {
	if slices.Contains(s.files, "go.work") {
		return nil, nil // a workspace takes no notice of its modules' vendor folders
	}
	for _, name := range s.files {
		dir := path.Dir(name)
		vendor := path.Join(dir, "vendor")
		if path.Base(name) != "go.mod" || exists(filepath.Join(target, vendor)) || slices.Contains(strings.Split(dir, "/"), "testdata") {
			continue
		}
		if err := vendorModule(ctx, s.path(dir), filepath.Join(target, vendor)); err != nil {
			return nil, fmt.Errorf("cannot gather what %s imports: %w", name, err)
		}
		if exists(filepath.Join(target, vendor)) {
			made = append(made, vendor+"/")
		}
	}
	return made, nil
}

func vendorModule(ctx context.Context, dir, vendor string) error {
	var module goModule
	text, err := output(goCommand(ctx, dir, "mod", "edit", "-json"))
	if err == nil {
		err = json.Unmarshal([]byte(text), &module)
	}
	if err != nil || len(module.Require) == 0 {
		return err
	}
	// The go tool may mend go.mod and go.sum as it goes, so it is given the archive's copies.
	if _, err := output(goCommand(ctx, dir, "mod", "vendor", "-modfile", filepath.Join(filepath.Dir(vendor), "go.mod"), "-o", vendor)); err != nil {
		return err
	}
	for _, replace := range module.Replace {
		from, copied := replace.New.Path, filepath.Join(vendor, replace.Old.Path)
		if !filepath.IsAbs(from) {
			from = filepath.Join(dir, from)
		}
		if replace.New.Version == "" && exists(copied) {
			if err := dropPrivate(ctx, from, copied); err != nil {
				return err
			}
		}
	}
	return nil
}

// dropPrivate removes from the vendored copy of a local module what may not be
// published. The go tool copies every file that lies beside a package's source.
func dropPrivate(ctx context.Context, module, copied string) error {
	public, err := selectFrom(ctx, module, nil, nil)
	if err != nil {
		return err
	}
	return fs.WalkDir(os.DirFS(copied), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path.Ext(name) == ".go" || !exists(public.path(name)) || slices.Contains(public.files, name) {
			return err
		}
		return os.Remove(filepath.Join(copied, name))
	})
}
