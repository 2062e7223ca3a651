package arena

import (
	"bytes"
	"cmp"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/lambdalifter/lifter/internal/bench/checkout"
	"github.com/lambdalifter/lifter/internal/bench/referee"
	"github.com/lambdalifter/lifter/internal/bench/shell"
)

// maxModuleText is how much of a script is searched for the names of its modules.
const maxModuleText = 1 << 20

var (
	interpreter = regexp.MustCompile(`^(python|pypy|(ba|da|z)?sh|node|ruby|perl|lua|luajit|php|julia|Rscript)[\d.]*$`)
	systemDirs  = []string{"/bin", "/usr/bin"}
	// projectRunner matches a program that finds the bot in the current folder by itself.
	projectRunner = regexp.MustCompile(`^(go|cargo|java|dotnet|make|npm|npx|deno|bun|uv|poetry|stack|cabal|dune|sbt|gradle|mvn)$`)
	// notLoaded matches what lies beside a bot, or is written by the bench, and is no part of it.
	notLoaded = regexp.MustCompile(`(?i)(\.(md|rst|html|css|gif|png|svg|map|route|tgz)|(^|/)(\.git\w+|lifter\.toml|README[^/]*|LICENSE[^/]*))$|(^|/)\.github/`)
	// compiled matches source that reaches a binary only through a build, which changes the binary.
	compiled     = regexp.MustCompile(`(?i)(\.(c|cc|cpp|cxx|h|hh|hpp|rs|go|hs|ml|mli|zig|d|nim|swift|cs)|(^|/)(Makefile|CMakeLists\.txt|go\.(mod|sum)|Cargo\.(toml|lock)))$`)
	storedHeader = regexp.MustCompile(`^\{"(format":"lifter|version":\d+,"name")`)
	codeWord     = regexp.MustCompile(`[\pL\pN_-]+`)
)

// source is what a bot's command tells of the bot's files. Its paths lead from the current folder.
type source struct {
	dir   string // where the bot runs
	words []string
	// programs has the programs and scripts that the command names.
	programs []string
}

// newSource reads a command that starts in dir, which may be empty.
func newSource(command *shell.Command, dir string) source {
	s := source{dir: dir, words: command.Mentions(dir)}
	previous := ""
	for _, word := range s.words {
		path := shell.From(s.dir, word)
		switch program, err := exec.LookPath(word); {
		case strings.HasPrefix(word, "-"):
			continue
		case previous == "cd":
			s.dir = path
		case interpreter.MatchString(filepath.Base(previous)) && isRegular(path):
			s.programs = append(s.programs, path)
		case err == nil && !strings.Contains(word, "/"):
			if len(s.programs) == 0 || !slices.Contains(systemDirs, filepath.Dir(program)) {
				s.programs = append(s.programs, program)
			}
		case isRegular(path) && (referee.IsScript(word) || strings.Contains(word, "/") && isExecutable(path)):
			s.programs = append(s.programs, path)
		}
		previous = word
	}
	return s
}

// scriptFault says why a shell, which the command names, will run its script wrongly.
func (s source) scriptFault() string {
	if len(s.words) == 0 || !strings.HasSuffix(s.words[0], "sh") || !interpreter.MatchString(filepath.Base(s.words[0])) {
		return ""
	}
	return referee.ScriptFault(s.programs)
}

func runsOthers(program string) bool {
	return interpreter.MatchString(filepath.Base(program)) || projectRunner.MatchString(filepath.Base(program))
}

// ownPrograms leaves out the programs that are installed on the machine.
func (s source) ownPrograms() []string {
	return slices.DeleteFunc(slices.Clone(s.programs), func(path string) bool {
		installed, _ := exec.LookPath(filepath.Base(path))
		return runsOthers(path) || installed == path
	})
}

// runsProject reports whether the command may find the bot in its folder by itself.
func (s source) runsProject() bool {
	return slices.ContainsFunc(s.programs, runsOthers) && !slices.Contains(s.words, "-c")
}

// files returns all that is known to make up the bot: the programs and scripts
// that the command names, the modules beside those scripts, and what git tracks
// in their folders or among the command's words.
func (s source) files() []string {
	var found []string
	own := s.ownPrograms()
	for _, path := range own {
		around := s.trackedAround(path)
		if isBinary(path) {
			around = slices.DeleteFunc(around, compiled.MatchString)
		}
		found = slices.Concat(found, modules(path), around)
	}
	if len(own) == 0 && s.runsProject() {
		found = tracked(s.dir, ".")
	}
	for _, word := range s.words {
		if _, value, isFlag := strings.Cut(word, "="); isFlag {
			word = value
		}
		if path := shell.From(s.dir, word); isRegular(path) {
			found = append(found, tracked(filepath.Dir(path), filepath.Base(path))...)
		}
	}
	all, seen := slices.Clone(s.programs), make(map[string]bool)
	for _, path := range all {
		seen[filepath.Clean(path)] = true
	}
	for _, path := range found {
		if !seen[path] {
			seen[path], all = true, append(all, path)
		}
	}
	return all
}

// trackedAround returns what git tracks in a program's folder. If that is nothing,
// as in a folder for builds, it looks further up, as far as where the bot runs.
func (s source) trackedAround(program string) []string {
	for dir := filepath.Dir(program); ; dir = filepath.Dir(dir) {
		below, err := filepath.Rel(cmp.Or(s.dir, "."), dir)
		if paths := tracked(dir, "."); len(paths) > 0 || err != nil || below == "." || !filepath.IsLocal(below) {
			return paths
		}
	}
}

// tracked returns the tracked files under a name in dir that a bot may load.
func tracked(dir, name string) (paths []string) {
	for _, name := range checkout.Tracked(dir, name) {
		if path := filepath.Join(dir, name); isRegular(path) && !notLoaded.MatchString(name) && !isBenchOutput(path) {
			paths = append(paths, path)
		}
	}
	return paths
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

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func isExecutable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode()&0o111 != 0
}
