// Package shell takes command lines apart, and puts them together, as sh would.
package shell

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/pattern"
	"mvdan.cc/sh/v3/syntax"
)

// Command is a command line with placeholders. A plain one is run directly, so
// that signals and memory figures are the bot's own. One that needs a shell,
// for a pipe or a variable, is given to sh.
type Command struct {
	text  string
	tree  *syntax.File
	plain []string // the words, or nil if it needs a shell
}

var (
	placeholder = regexp.MustCompile(`\$?\{\s*[\pL_][\pL\pN_.-]*\s*\}`)
	shellsOwn   = []string{"exec", "exit", "trap"}
)

// Parse reads a command line.
func Parse(text string) (*Command, error) {
	tree, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		return nil, fmt.Errorf("%q: %w", text, err)
	}
	if len(tree.Stmts) == 0 {
		return nil, errors.New("the command is empty")
	}
	return &Command{text: text, tree: tree, plain: plainWords(tree)}, nil
}

// plainWords returns nil unless the tree is one program with fixed arguments.
func plainWords(tree *syntax.File) []string {
	plain := len(tree.Stmts) == 1
	syntax.Walk(tree, func(node syntax.Node) bool {
		switch node := node.(type) {
		case nil, *syntax.File, *syntax.CallExpr, *syntax.DblQuoted, *syntax.Lit:
		case *syntax.Stmt:
			plain = plain && !node.Background && !node.Negated
		case *syntax.SglQuoted:
			plain = plain && !node.Dollar
		case *syntax.Word:
			for i, part := range node.Parts {
				if bare, ok := part.(*syntax.Lit); ok && (pattern.HasMeta(bare.Value, 0) || i == 0 && strings.HasPrefix(bare.Value, "~")) {
					plain = false
				}
			}
		default:
			plain = false
		}
		return plain
	})
	if !plain {
		return nil
	}
	args := tree.Stmts[0].Cmd.(*syntax.CallExpr).Args
	words, err := expand.Fields(new(expand.Config), args...)
	if err != nil || len(words) != len(args) || slices.Contains(shellsOwn, words[0]) {
		return nil
	}
	return words
}

// Join returns the command line of some words. It fails for a control character.
func Join(words ...string) (string, error) {
	quoted := make([]string, len(words))
	for i, word := range words {
		var err error
		if quoted[i], err = syntax.Quote(word, syntax.LangPOSIX); err != nil {
			return "", fmt.Errorf("%q: %w", word, err)
		}
	}
	return strings.Join(quoted, " "), nil
}

// Spell is Join for a line that is only shown, and writes control characters as bash does.
func Spell(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i], _ = syntax.Quote(word, syntax.LangBash) // no argument has a NUL
	}
	return strings.Join(quoted, " ")
}

// Argv returns the arguments to execute, with each {name} replaced by its value.
func (c *Command) Argv(values map[string]string) (argv []string, err error) {
	var pairs []string
	for name, value := range values {
		if c.plain == nil {
			if value, err = Join(value); err != nil {
				return nil, err
			}
		}
		pairs = append(pairs, "{"+name+"}", value)
	}
	fill := strings.NewReplacer(pairs...).Replace
	if c.plain == nil {
		return []string{"/bin/sh", "-c", fill(c.text)}, nil
	}
	for _, word := range c.plain {
		argv = append(argv, fill(word))
	}
	return argv, nil
}

// Prefixing returns the arguments that run the command with more after it.
func (c *Command) Prefixing(more ...string) ([]string, error) {
	if c.plain != nil {
		return slices.Concat(c.plain, more), nil
	}
	rest, err := Join(more...)
	return []string{"/bin/sh", "-c", c.text + " " + rest}, err
}

// Unfilled returns what looks like a placeholder but has none of the names. A
// shell's ${variable} is not one.
func (c *Command) Unfilled(names []string) (found []string) {
	for _, match := range placeholder.FindAllString(c.text, -1) {
		if match[0] != '$' && !slices.Contains(names, strings.Trim(match, "{}")) && !slices.Contains(found, match) {
			found = append(found, match)
		}
	}
	return found
}

// Check fails if a plain command that starts in dir would not find its program.
func (c *Command) Check(dir string) error {
	if c.plain == nil {
		return nil
	}
	program := c.plain[0]
	if strings.Contains(program, "/") {
		program = From(dir, program)
	}
	_, err := exec.LookPath(program)
	if execErr, ok := errors.AsType[*exec.Error](err); ok {
		return fmt.Errorf("%s: %w", program, execErr.Err)
	}
	return err
}

// Mentions returns, in order and with variables expanded, the words of a command
// that starts in dir, apart from the files that it writes. One that is not a file
// is taken apart further, since it may be the text after "sh -c".
func (c *Command) Mentions(dir string) (words []string) {
	config := &expand.Config{Env: expand.ListEnviron(os.Environ()...)}
	syntax.Walk(c.tree, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Redirect:
			return node.Op == syntax.RdrIn
		case *syntax.Word:
			fields, err := expand.Fields(config, node)
			for _, word := range fields {
				words = append(words, c.mentionsIn(word, dir)...)
			}
			return err != nil
		}
		return true
	})
	return words
}

func (c *Command) mentionsIn(word, dir string) []string {
	if _, err := os.Stat(From(dir, word)); err != nil && !strings.HasPrefix(word, "-") && len(word) < len(c.text) {
		if inner, err := Parse(word); err == nil {
			return inner.Mentions(dir)
		}
	}
	return []string{word}
}

// From returns the path that a command which starts in dir means. An empty dir is the current folder.
func From(dir, path string) string {
	if dir == "" || filepath.IsAbs(path) {
		return path
	}
	if path = filepath.Join(dir, path); !strings.Contains(path, "/") {
		return "./" + path
	}
	return path
}
