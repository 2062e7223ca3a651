package arena

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/lambdalifter/lifter/internal/bench/referee"
)

// Command is a command line with placeholders. A plain one is run directly, so
// that signals and memory figures are the bot's own. One that needs a shell,
// for a pipe or a variable, is given to sh.
type Command struct {
	text  string
	words []string
	shell bool
}

var (
	quoted      = regexp.MustCompile(`\\.|'[^']*'|"(?:\\.|[^"\\])*"`)
	expansion   = regexp.MustCompile("[$`]")
	shellSyntax = regexp.MustCompile("[|&;<>()$`*?\n]|^\\s*(\\w+=|(exec|exit|trap)\\b)|(^|\\s)~")
)

// ParseCommand reads a command line as a shell would.
func ParseCommand(text string) (*Command, error) {
	words, err := shellquote.Split(text)
	if err != nil {
		return nil, fmt.Errorf("%q: %s", text, strings.ToLower(err.Error()))
	}
	if len(words) == 0 {
		return nil, errors.New("the command is empty")
	}
	unquoted := quoted.ReplaceAllStringFunc(text, func(part string) string {
		if part[0] == '"' && expansion.MatchString(part) {
			return "$"
		}
		return "-"
	})
	return &Command{text: text, words: words, shell: shellSyntax.MatchString(unquoted)}, nil
}

// Argv returns the arguments to execute, with each {name} replaced by its value.
func (c *Command) Argv(values map[string]string) []string {
	var pairs []string
	for name, value := range values {
		if c.shell {
			value = shellquote.Join(value)
		}
		pairs = append(pairs, "{"+name+"}", value)
	}
	fill := strings.NewReplacer(pairs...).Replace
	if c.shell {
		return []string{"/bin/sh", "-c", fill(c.text)}
	}
	argv := make([]string, len(c.words))
	for i, word := range c.words {
		argv[i] = fill(word)
	}
	return argv
}

// prefixing returns the arguments that run the command with more after it.
func (c *Command) prefixing(more ...string) []string {
	if c.shell {
		return []string{"/bin/sh", "-c", c.text + " " + shellquote.Join(more...)}
	}
	return append(c.Argv(nil), more...)
}

// check fails if a plain command's program is not here.
func (c *Command) check() error {
	if c.shell {
		return nil
	}
	_, err := exec.LookPath(c.words[0])
	if execErr, ok := errors.AsType[*exec.Error](err); ok {
		return fmt.Errorf("%s: %w", c.words[0], execErr.Err)
	}
	return err
}

// hash covers the program and any script that the command names.
func (c *Command) hash() string {
	var paths []string
	for _, word := range c.words {
		if path, err := exec.LookPath(word); err == nil && (len(paths) == 0 || strings.Contains(word, "/")) {
			paths = append(paths, path)
		} else if info, err := os.Stat(word); err == nil && info.Mode().IsRegular() && referee.IsScript(word) {
			paths = append(paths, word)
		}
	}
	return hashFiles(paths...)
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
