package submission

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/kballard/go-shellquote"

	"github.com/lambdalifter/lifter/internal/bench/arena"
)

// maxSourceBytes limits a wrapped bot's folder, since the archive is built in memory.
const maxSourceBytes = 256 << 20

// Wrapped is a bot that Lifter did not build. Its folder becomes src/, and both
// of its commands run there.
type Wrapped struct {
	Command  string   // as for bench run --bot
	Install  string   // a shell command, or empty
	Packages []string // of Debian
}

var (
	debianPackage = regexp.MustCompile(`^[a-z0-9][a-z0-9+.:-]+$`)
	placeholder   = regexp.MustCompile(`(^|[^$])(\{\w+\})`)
	// outsidePath finds a path from the root or the home folder, and systemPath is one that the judges may have too.
	outsidePath = regexp.MustCompile(`(?:^|[\s='"])(~?/[^\s'"]*)`)
	systemPath  = regexp.MustCompile(`^/(usr|bin|dev|tmp/?$)`)
)

// stage copies the bot into stage, and writes the script that starts it.
func (w *Wrapped) stage(source, stage string, warn func(string)) (content, error) {
	line, err := w.commandLine(warn)
	if err != nil {
		return content{}, fmt.Errorf("--bot: %w", err)
	}
	c := content{about: fmt.Sprintf("A Lambda Lifting bot. \"lifter\" runs this in src/:\n\n  %s\n", line)}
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
	if err := copyFolder(source, filepath.Join(stage, "src")); err != nil {
		return content{}, fmt.Errorf("--source: %w", err)
	}
	// With exec the bot takes the script's place, and so gets the judges' SIGINT itself.
	script := fmt.Sprintf("#!/bin/sh\ncd \"$(dirname \"$0\")/src\" && exec %s\n", line)
	return c, os.WriteFile(filepath.Join(stage, "lifter"), []byte(script), 0o755)
}

// commandLine returns the command as it is to run in the contest.
func (w *Wrapped) commandLine(warn func(string)) (string, error) {
	command, err := arena.ParseCommand(w.Command)
	if err != nil {
		return "", err
	}
	argv := command.Argv(map[string]string{"seed": "1", "time": contestSeconds})
	if match := placeholder.FindStringSubmatch(strings.Join(argv, " ")); match != nil {
		warn(fmt.Sprintf("%s stays as it is in the command; only {seed} and {time} are filled in", match[2]))
	}
	if argv[0] == "/bin/sh" && !strings.HasPrefix(w.Command, argv[0]) {
		warn("the command runs in a shell, which may keep the judges' SIGINT from the bot; a script that ends with exec is safer")
	}
	return shellquote.Join(argv...), nil
}

// holdsRuns recognises the folder that bench run makes by default.
func holdsRuns(source, name string) bool {
	_, err := os.Stat(filepath.Join(source, name, "maps"))
	return name == "results" && err == nil
}

// copyFolder leaves out what is hidden, stored runs and earlier archives. It follows links to files.
func copyFolder(source, target string) error {
	var names []string
	var size int64
	err := fs.WalkDir(os.DirFS(source), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		earlier, _ := filepath.Match("icfp-*.tgz", entry.Name())
		switch hidden := strings.HasPrefix(entry.Name(), "."); {
		case entry.IsDir() && (hidden || holdsRuns(source, name)):
			return fs.SkipDir
		case hidden || earlier || entry.IsDir():
			return nil
		}
		info, err := os.Stat(filepath.Join(source, name))
		if err != nil || !info.Mode().IsRegular() {
			return fmt.Errorf("%s is neither a file nor a link to one", name)
		}
		if names, size = append(names, name), size+info.Size(); size > maxSourceBytes {
			return errors.New("it holds more than " + humanize.IBytes(maxSourceBytes) + "; name a folder with only the bot in it")
		}
		return nil
	})
	if err == nil && len(names) == 0 {
		err = errors.New("there are no files in it")
	}
	if err != nil {
		return fmt.Errorf("%s: %w", source, err)
	}
	for _, name := range names {
		if err := copyFile(source, target, name); err != nil {
			return err
		}
	}
	return nil
}
