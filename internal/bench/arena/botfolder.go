package arena

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/lambdalifter/lifter/internal/bench/referee"
)

// maxModuleText is how much of a script is searched for the names of its modules.
const maxModuleText = 1 << 20

var (
	// runsProject matches a program that finds the bot in the current folder by itself.
	runsProject = regexp.MustCompile(`^(go|cargo|java|dotnet|make|npm|npx|deno|bun|uv|poetry|stack|cabal|dune|sbt|gradle|mvn)$`)
	// notLoaded matches what lies beside a bot, or is written by the bench, and is no part of it.
	notLoaded = regexp.MustCompile(`(?i)(\.(md|rst|html|css|gif|png|svg|map|route|tgz)|(^|/)(\.git\w+|lifter\.toml|README[^/]*|LICENSE[^/]*))$|(^|/)\.github/`)
	// compiled matches source that reaches a binary only through a build, which changes the binary.
	compiled     = regexp.MustCompile(`(?i)(\.(c|cc|cpp|cxx|h|hh|hpp|rs|go|hs|ml|mli|zig|d|nim|swift|cs)|(^|/)(Makefile|CMakeLists\.txt|go\.(mod|sum)|Cargo\.(toml|lock)))$`)
	storedHeader = regexp.MustCompile(`^\{"(format":"lifter|version":\d+,"name")`)
	codeWord     = regexp.MustCompile(`[\pL\pN_-]+`)
)

// files returns all that is known to make up the bot: the programs and scripts
// that the command names, the modules beside those scripts, and what git tracks
// in their folders or among the command's words.
func (c *Command) files() []string {
	named, dir := c.programs()
	paths := slices.Clone(named)
	ownFile, fromProject := false, false
	for _, path := range named {
		name := filepath.Base(path)
		if interpreter.MatchString(name) || runsProject.MatchString(name) {
			fromProject = true
		} else if found, _ := exec.LookPath(name); found != path {
			ownFile = true
			paths = slices.Concat(paths, modules(path), trackedAround(path))
		}
	}
	if fromProject && !ownFile && !slices.Contains(c.words, "-c") {
		paths = append(paths, tracked(dir, ".")...)
	}
	for _, word := range c.tokens() {
		if _, value, isFlag := strings.Cut(word, "="); isFlag {
			word = value
		}
		if isRegular(word) && !slices.Contains(named, word) {
			paths = append(paths, tracked(filepath.Dir(word), filepath.Base(word))...)
		}
	}
	seen := make(map[string]bool)
	for _, path := range named {
		seen[filepath.Clean(path)] = true
	}
	for _, path := range paths[len(named):] {
		if !seen[path] {
			seen[path], named = true, append(named, path)
		}
	}
	return named
}

// modules returns the files in a script's folder and language whose names it
// mentions, and those that they mention.
func modules(script string) []string {
	dir, suffix := filepath.Dir(script), filepath.Ext(script)
	if !referee.IsScript(filepath.Base(script)) {
		return nil
	}
	entries, _ := os.ReadDir(dir)
	unseen := make(map[string]bool)
	for _, entry := range entries {
		if stem, ok := strings.CutSuffix(entry.Name(), suffix); ok && entry.Name() != filepath.Base(script) {
			unseen[stem] = true
		}
	}
	found := []string{script}
	for next := 0; next < len(found) && len(unseen) > 0; next++ {
		for _, word := range codeWord.FindAllString(string(head(found[next], maxModuleText)), -1) {
			if unseen[word] {
				delete(unseen, word)
				found = append(found, filepath.Join(dir, word+suffix))
			}
		}
	}
	return found[1:]
}

// trackedAround returns what git tracks in a program's folder. If that is nothing,
// as in a folder for builds, it looks further up, as far as the current folder.
func trackedAround(program string) []string {
	dir := filepath.Dir(program)
	paths := tracked(dir, ".")
	for len(paths) == 0 && dir != "." && filepath.IsLocal(dir) {
		dir = filepath.Dir(dir)
		paths = tracked(dir, ".")
	}
	if isBinary(program) {
		paths = slices.DeleteFunc(paths, compiled.MatchString)
	}
	return paths
}

func tracked(dir, name string) (paths []string) {
	list, _ := exec.Command("git", "-C", dir, "--literal-pathspecs", "ls-files", "-z", "--recurse-submodules", "--", name).Output()
	for name := range strings.SplitSeq(string(list), "\x00") {
		if path := filepath.Join(dir, name); isRegular(path) && !notLoaded.MatchString(name) && !isBenchOutput(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// isBenchOutput recognises a stored run or study, and this process's own log.
func isBenchOutput(path string) bool {
	const headerStart = 64
	if strings.HasSuffix(path, ".jsonl") && storedHeader.Match(head(path, headerStart)) {
		return true
	}
	info, err := os.Stat(path)
	return err == nil && slices.ContainsFunc([]*os.File{os.Stdout, os.Stderr}, func(stream *os.File) bool {
		log, err := stream.Stat()
		return err == nil && os.SameFile(info, log)
	})
}

func isBinary(path string) bool {
	const enough = 512
	return bytes.IndexByte(head(path, enough), 0) >= 0
}

// head returns the start of a file, or nothing if it cannot be read.
func head(path string, size int64) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	text, _ := io.ReadAll(io.LimitReader(file, size))
	return text
}
