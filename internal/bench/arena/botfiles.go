package arena

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lambdalifter/lifter/internal/bench/referee"
)

var (
	interpreter = regexp.MustCompile(`^(python|pypy|(ba|da|z)?sh|node|ruby|perl|lua|luajit|php|julia|Rscript)[\d.]*$`)
	shellToken  = regexp.MustCompile("[^\\s|&;<>()'\"`]+|>")
	systemDirs  = []string{"/bin", "/usr/bin"}
)

// programs returns the programs and scripts that the command names, as far as its
// text tells, and the folder that it moves to, if any.
func (c *Command) programs() (paths []string, dir string) {
	previous := ""
	for _, word := range c.tokens() {
		path := word
		if dir != "" && !filepath.IsAbs(word) {
			path = filepath.Join(dir, word)
		}
		switch program, err := exec.LookPath(word); {
		case strings.HasPrefix(word, "-"):
			continue
		case previous == ">":
		case previous == "cd":
			dir = path
		case interpreter.MatchString(filepath.Base(previous)) && isRegular(path):
			paths = append(paths, path)
		case err == nil && !strings.Contains(word, "/"):
			if len(paths) == 0 || !slices.Contains(systemDirs, filepath.Dir(program)) {
				paths = append(paths, program)
			}
		case isRegular(path) && (referee.IsScript(word) || strings.Contains(word, "/") && isExecutable(path)):
			paths = append(paths, path)
		}
		previous = word
	}
	return paths, dir
}

// tokens returns the command's words with variables expanded. Any that is not a
// file is split further, since it may be "./bot|tail" or the text after "sh -c".
func (c *Command) tokens() (tokens []string) {
	for _, word := range c.words {
		if below, ok := strings.CutPrefix(word, "~/"); ok {
			word = "$HOME/" + below
		}
		if !isRegular(word) {
			word = os.ExpandEnv(word)
		}
		if _, err := os.Stat(word); err == nil || strings.HasPrefix(word, "-") {
			tokens = append(tokens, word)
		} else {
			tokens = append(tokens, shellToken.FindAllString(word, -1)...)
		}
	}
	return tokens
}

// releasedFiles returns the files whose hash the first release stored.
func (c *Command) releasedFiles() (paths []string) {
	for _, word := range c.words {
		if path, err := exec.LookPath(word); err == nil && (len(paths) == 0 || strings.Contains(word, "/")) {
			paths = append(paths, path)
		} else if isRegular(word) && referee.IsScript(word) {
			paths = append(paths, word)
		}
	}
	return paths
}

// HashLike returns the stored hash if it stands for the bot's files as they are
// now, and otherwise the arena's own. The first release hashed fewer of the files
// that a command names, and its runs and studies must still resume.
func (a *Arena) HashLike(stored string) string {
	if stored != a.Bot.Hash && a.command != nil && stored == hashFiles(a.command.releasedFiles()...) {
		return stored
	}
	return a.Bot.Hash
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func isExecutable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode()&0o111 != 0
}

// botFiles notices when a bot's files change, so that no run mixes two bots. It
// reads a file again only if its size, time or identity is new. Its methods may be
// called concurrently.
type botFiles struct {
	mutex    sync.Mutex
	files    []botFile
	rewrites int // times that a file was found written again with the same content
}

type botFile struct {
	path, hash string
	info       os.FileInfo
}

func watchFiles(paths []string) *botFiles {
	b := new(botFiles)
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			b.files = append(b.files, botFile{path, hashFiles(path), info})
		}
	}
	return b
}

// hash identifies the files together.
func (b *botFiles) hash() string {
	if len(b.files) == 1 {
		return b.files[0].hash
	}
	var paths []string
	for _, file := range b.files {
		paths = append(paths, file.path)
	}
	return hashFiles(paths...)
}

// check fails if a file no longer has its first content.
func (b *botFiles) check() error {
	_, err := b.countRewrites()
	return err
}

// countRewrites is check, and also returns a count that rises when a file was
// written and yet is the same.
func (b *botFiles) countRewrites() (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for i, file := range b.files {
		info, err := os.Stat(file.path)
		if err == nil && os.SameFile(info, file.info) && info.Size() == file.info.Size() && info.ModTime().Equal(file.info.ModTime()) {
			continue
		}
		if err != nil || hashFiles(file.path) != file.hash {
			return 0, botChanged(file.path)
		}
		b.files[i].info = info
		b.rewrites++
	}
	return b.rewrites, nil
}

func botChanged(what string) error {
	return fmt.Errorf("the bot changed during the run: %s is not what it was; put the old one back to resume, or start a new run", what)
}

// hashFiles returns the SHA-256 of the files together, or "" if it cannot.
func hashFiles(paths ...string) string {
	sum := sha256.New()
	for _, path := range paths {
		file, err := os.Open(path)
		if err != nil {
			return ""
		}
		_, err = io.Copy(sum, file)
		if errors.Join(err, file.Close()) != nil {
			return ""
		}
	}
	if len(paths) == 0 {
		return ""
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}
