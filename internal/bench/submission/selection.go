package submission

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Reason is why something in a bot's folder stays out of the archive.
type Reason string

// The reasons.
const (
	Ignored     Reason = "ignored by git"
	Hidden      Reason = "hidden, and not tracked by git"
	Compiled    Reason = "compiled"
	BenchOutput Reason = "written by the bench"
	LinkOut     Reason = "a link to something that is not in the archive"
	Special     Reason = "not a file"
)

// Omission is a file, or a folder with a final slash, that was left out.
type Omission struct {
	Name   string
	Reason Reason
}

// headSize is how much of a file tells what it is.
const headSize = 1 << 10

var (
	// compiledMagic starts ELF, Mach-O, Java class and ar files.
	compiledMagic = []string{"\x7fELF", "\xce\xfa\xed\xfe", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe", "!<arch>\n"}
	compiledName  = regexp.MustCompile(`\.(pyc|o|exe|dll|gch|pch|hi|cm[iox]|rmeta)$`)
	archiveName   = regexp.MustCompile(`^icfp-.*\.tgz$`)
	// benchMark is near the start of a stored run, a study, a report and a replay page.
	benchMark = regexp.MustCompile(`^\{"(format":"lifter|version":\d+,"name":".*?","(note|started)")|name="generator" content="Lifter|· Lifter replay</title>`)
)

// standing is what git makes of a path.
type standing int

const (
	ignored standing = iota
	untracked
	tracked
)

// selection is the part of a folder that may be published. Names are relative to
// the folder, with forward slashes.
type selection struct {
	folders []string
	files   []string
	links   map[string]string // to the name of what each leads to
	omitted []Omission

	root     string
	include  []string            // patterns that go in whatever they are
	prebuilt []string            // compiled files that go in if git would take them
	git      map[string]standing // with each folder; nil outside a repository
	matched  map[string]bool     // of include
}

// selectFrom takes what "git add" would, or outside a repository everything. Of
// that it drops what is compiled, the bench's own, or hidden and untracked.
func selectFrom(ctx context.Context, dir string, include, prebuilt []string) (*selection, error) {
	root, err := filepath.Abs(dir)
	if err == nil {
		root, err = filepath.EvalSymlinks(root)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	s := &selection{root: root, prebuilt: prebuilt, links: make(map[string]string), matched: make(map[string]bool)}
	for _, pattern := range include {
		if _, err := path.Match(pattern, ""); err != nil || !filepath.IsLocal(pattern) {
			return nil, fmt.Errorf("--include %q: want a path or a pattern within %s", pattern, dir)
		}
		s.include = append(s.include, path.Clean(pattern))
	}
	if inRepository(root) {
		s.git = make(map[string]standing)
	}
	if err := s.walk(ctx, ".", false); err != nil {
		return nil, err
	}
	for _, pattern := range s.include {
		if !s.matched[pattern] {
			return nil, fmt.Errorf("--include %q matches nothing in %s", pattern, dir)
		}
	}
	for name, target := range s.links {
		if target != "." && !slices.Contains(s.files, target) && !slices.Contains(s.folders, target) {
			delete(s.links, name)
			s.omit(name, fs.ModeSymlink, LinkOut)
		}
	}
	slices.SortFunc(s.omitted, func(a, b Omission) int { return strings.Compare(a.Name, b.Name) })
	return s, nil
}

// inRepository does not ask git, whose absence or refusal must not pass for a no.
func inRepository(dir string) bool {
	for ; !exists(filepath.Join(dir, ".git")); dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return false
		}
	}
	return true
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func (s *selection) path(name string) string { return filepath.Join(s.root, name) }

// askGit notes the standing of all below dir, down to any repositories within.
func (s *selection) askGit(ctx context.Context, dir string) error {
	for kind, flag := range map[standing]string{untracked: "--others", tracked: "--cached"} {
		list, err := output(exec.CommandContext(ctx, "git", "-C", s.path(dir), "ls-files", "-z", "--exclude-standard", flag))
		if err != nil {
			return fmt.Errorf("cannot tell which files are private: %w", err)
		}
		for name := range strings.SplitSeq(list, "\x00") {
			for name = path.Join(dir, name); name != dir; name = path.Dir(name) {
				s.git[name] = max(s.git[name], kind)
			}
		}
	}
	return nil
}

// walk sorts out what is in dir. With onlyIncluded, dir itself was left out.
func (s *selection) walk(ctx context.Context, dir string, onlyIncluded bool) error {
	if s.git != nil && !onlyIncluded && (dir == "." || exists(s.path(dir+"/.git"))) {
		if err := s.askGit(ctx, dir); err != nil {
			return err
		}
	}
	entries, err := os.ReadDir(s.path(dir))
	for _, entry := range entries {
		if name := path.Join(dir, entry.Name()); err == nil && entry.Name() != ".git" {
			err = s.consider(ctx, name, entry.Type(), onlyIncluded)
		}
	}
	return errors.Join(err, ctx.Err())
}

func (s *selection) consider(ctx context.Context, name string, kind fs.FileMode, onlyIncluded bool) error {
	inclusion := s.inclusionOf(name)
	included, holdsIncluded := inclusion >= withinMatch, inclusion == aroundMatch
	if inclusion == matches {
		info, err := os.Stat(s.path(name))
		if err != nil {
			return err
		}
		kind = info.Mode().Type()
	}
	var reason Reason
	if !included {
		reason = s.objection(name, kind)
	}
	if !included && (onlyIncluded || reason != "") {
		if !onlyIncluded {
			s.omit(name, kind, reason)
		}
		if holdsIncluded && isFolder(s.path(name)) {
			return s.walk(ctx, name, true)
		}
		return nil
	}
	switch {
	case kind.IsDir():
		s.folders = append(s.folders, name)
		return s.walk(ctx, name, false)
	case kind.IsRegular():
		s.files = append(s.files, name)
	case kind == fs.ModeSymlink:
		target, _ := filepath.EvalSymlinks(s.path(name))
		s.links[name], _ = filepath.Rel(s.root, target)
		if holdsIncluded && !filepath.IsLocal(s.links[name]) {
			return s.walk(ctx, name, true)
		}
	default:
		s.omit(name, kind, Special)
	}
	return nil
}

func (s *selection) omit(name string, kind fs.FileMode, reason Reason) {
	if kind.IsDir() {
		name += "/"
	}
	s.omitted = append(s.omitted, Omission{name, reason})
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// inclusion is how a name stands to the patterns of include, weakest first.
type inclusion int

const (
	unmatched   inclusion = iota
	aroundMatch           // a pattern may match something within it
	withinMatch
	matches // only then is a link followed
)

func (s *selection) inclusionOf(name string) (strongest inclusion) {
	parts := strings.Split(name, "/")
	for _, pattern := range s.include {
		wanted := strings.Split(pattern, "/")
		common := min(len(parts), len(wanted))
		switch match, _ := path.Match(path.Join(wanted[:common]...), path.Join(parts[:common]...)); {
		case !match:
		case len(parts) < len(wanted):
			strongest = max(strongest, aroundMatch)
		case len(parts) > len(wanted):
			strongest = max(strongest, withinMatch)
		default:
			strongest, s.matched[pattern] = matches, true
		}
	}
	return strongest
}

func (s *selection) objection(name string, kind fs.FileMode) Reason {
	base, whole := path.Base(name), s.path(name)
	switch {
	case kind.IsDir() && isBenchFolder(whole), kind.IsRegular() && isBenchFile(whole):
		return BenchOutput
	case kind.IsDir() && isEmpty(whole):
		return ""
	case s.git != nil && s.git[name] == ignored:
		return Ignored
	case s.git[name] != tracked && strings.HasPrefix(base, "."):
		return Hidden
	case kind.IsRegular() && isCompiled(whole) && !slices.Contains(s.prebuilt, name):
		return Compiled
	}
	return ""
}

func isEmpty(dir string) bool {
	entries, err := os.ReadDir(dir)
	return err == nil && len(entries) == 0
}

func isBenchFolder(dir string) bool {
	isResults := exists(filepath.Join(dir, ".locks")) || filepath.Base(dir) == "results" && exists(filepath.Join(dir, "maps"))
	return isResults || isBenchFile(filepath.Join(dir, "index.html"))
}

func isBenchFile(path string) bool {
	suffix := filepath.Ext(path)
	return archiveName.MatchString(filepath.Base(path)) || (suffix == ".html" || suffix == ".jsonl") && benchMark.Match(head(path))
}

func isCompiled(path string) bool {
	start := head(path)
	return compiledName.MatchString(path) || slices.ContainsFunc(compiledMagic, func(magic string) bool { return bytes.HasPrefix(start, []byte(magic)) })
}

func head(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	start, _ := io.ReadAll(io.LimitReader(file, headSize))
	return start
}
