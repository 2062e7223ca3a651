package arena

import (
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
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
	placeholder = regexp.MustCompile(`\$?\{\s*[\pL_][\pL\pN_.-]*\s*\}`)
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

// unfilled returns what looks like a placeholder but has none of the names. A
// shell's ${variable} is not one.
func (c *Command) unfilled(names []string) (found []string) {
	for _, match := range placeholder.FindAllString(c.text, -1) {
		if match[0] != '$' && !slices.Contains(names, strings.Trim(match, "{}")) && !slices.Contains(found, match) {
			found = append(found, match)
		}
	}
	return found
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
