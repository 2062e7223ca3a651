package submission

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/lambdalifter/lifter/internal/bench/shell"
)

// Wrapped is a bot that Lifter did not build. Its folder becomes src/, and both
// of its commands run there.
type Wrapped struct {
	Command  string   // as for bench run --bot
	Install  string   // a shell command, or empty
	Packages []string // of Debian
	Testing  bool     // asks for Debian testing
	Include  []string // patterns of files that go in whatever they are
}

var (
	debianPackage = regexp.MustCompile(`^[a-z0-9][a-z0-9+.:-]+$`)
	placeholder   = regexp.MustCompile(`(^|[^$])(\{\w+\})`)
	// outsidePath finds a path from the root or the home folder, and systemPath is one that the judges may have too.
	outsidePath = regexp.MustCompile(`(?:^|[\s='"])(~?/[^\s'"]*)`)
	systemPath  = regexp.MustCompile(`^/(usr|bin|dev|tmp/?$)`)
)

// stage copies the bot into stage, and writes the script that starts it.
func (w *Wrapped) stage(ctx context.Context, source, stage string, warn func(string)) (content, error) {
	line, err := w.commandLine(warn)
	if err != nil {
		return content{}, fmt.Errorf("--bot: %w", err)
	}
	c := content{testing: w.Testing, about: fmt.Sprintf("A Lambda Lifting bot. \"lifter\" runs this in src/:\n\n  %s\n", line)}
	for _, name := range w.Packages {
		if name = strings.ToLower(strings.TrimSpace(name)); !debianPackage.MatchString(name) {
			return content{}, fmt.Errorf("--needs: %q is not the name of a Debian package", name)
		}
		c.packages = append(c.packages, name)
	}
	if w.Install != "" {
		c.install = "cd src\n" + w.Install + "\n"
	}
	for _, match := range outsidePath.FindAllStringSubmatch(w.Command+" "+w.Install, -1) {
		if !systemPath.MatchString(match[1]) {
			warn(fmt.Sprintf("%s is outside the archive, so the judges will not have it", match[1]))
		}
	}
	if err := w.copySource(ctx, source, filepath.Join(stage, "src"), &c, warn); err != nil {
		return content{}, err
	}
	// With exec the bot takes the script's place, and so gets the judges' SIGINT itself.
	script := fmt.Sprintf("#!/bin/sh\ncd \"$(dirname \"$0\")/src\" && exec %s\n", line)
	return c, os.WriteFile(filepath.Join(stage, "lifter"), []byte(script), 0o755)
}

// commandLine returns the command as it is to run in the contest.
func (w *Wrapped) commandLine(warn func(string)) (string, error) {
	command, err := shell.Parse(w.Command)
	if err != nil {
		return "", err
	}
	argv, err := command.Argv(map[string]string{"seed": "1", "time": contestSeconds})
	if err != nil {
		return "", err
	}
	if match := placeholder.FindStringSubmatch(strings.Join(argv, " ")); match != nil {
		warn(fmt.Sprintf("%s stays as it is in the command; only {seed} and {time} are filled in", match[2]))
	}
	if argv[0] == "/bin/sh" && !strings.HasPrefix(w.Command, argv[0]) {
		warn("the command runs in a shell, which may keep the judges' SIGINT from the bot; a script that ends with exec is safer")
	}
	return shell.Join(argv...)
}

// namedFiles returns the words of the command as paths within the bot's folder.
func (w *Wrapped) namedFiles(source string) (names []string) {
	if command, err := shell.Parse(w.Command); err == nil {
		for _, word := range command.Mentions(source) {
			names = append(names, path.Clean(word[strings.LastIndex(word, "=")+1:]))
		}
	}
	return names
}

// copySource fills src with what may be published of source.
func (w *Wrapped) copySource(ctx context.Context, source, src string, c *content, warn func(string)) error {
	named := w.namedFiles(source)
	var prebuilt []string
	if w.Install == "" {
		prebuilt = named
	}
	chosen, err := selectFrom(ctx, source, w.Include, prebuilt)
	if err != nil {
		return err
	}
	if c.LeftOut = chosen.omitted; len(chosen.files) == 0 {
		return fmt.Errorf("%s: there are no files in it%s", source, c.hint())
	}
	if err := chosen.copyTo(src); err != nil {
		return fmt.Errorf("%s: %w", source, err)
	}
	vendored, err := chosen.vendorModules(ctx, src)
	if err != nil {
		return err
	}
	c.WentIn = slices.Concat(chosen.files, slices.Collect(maps.Keys(chosen.links)), vendored)
	slices.Sort(c.WentIn)
	for _, name := range chosen.files {
		compiled := isCompiled(chosen.path(name))
		if compiled || slices.Contains(named, name) {
			c.products = append(c.products, "src/"+name)
		}
		if compiled && slices.Contains(prebuilt, name) {
			warn(name + " goes in as it was compiled here, so it may be older than the source, or not run for the judges; --install builds it there")
		}
		if text, _ := os.ReadFile(chosen.path(name)); !compiled && bytes.Contains(text, []byte(chosen.root+"/")) {
			warn(fmt.Sprintf("%s names %s, which the judges will not have", name, chosen.root))
		}
		c.testing = c.testing || path.Ext(name) == ".go" // Go needs a later Linux than Debian 6 has
	}
	return nil
}
