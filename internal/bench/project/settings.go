// Package project reads a team's settings file, and turns what a user types for a
// bot (a command, a name, a git revision, a file of tuned values) into one that is
// built and ready to play.
package project

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/lambdalifter/lifter/internal/bench/checkout"
	"github.com/lambdalifter/lifter/internal/bench/mapset"
	"github.com/lambdalifter/lifter/internal/textio"
)

// FileName is the name of the settings file.
const FileName = "lifter.toml"

const maxSize = 1 << 20

// Project is a settings file. The zero value stands for none.
type Project struct {
	// File and its folder Root are paths from the current folder, which is "".
	File, Root string
	// Settings are the defaults of flags, and the maps. The commands check their keys.
	Settings []Setting
	// Bot is the team's bot, and Bots are the named ones.
	Bot  Recipe
	Bots map[string]Recipe
	Sets map[string][]string
	// Starts fills a bot's own placeholders wherever they are not being tuned.
	Starts map[string]string

	built map[Recipe]bool // by the folder in place of the command
	lines map[string]int  // of the keys so far, by table and key
}

// Recipe says how to run a bot, and how to build it if it needs that.
type Recipe struct{ Command, Build string }

// Setting is one key of the file, with its value or those of its list.
type Setting struct {
	// Table is "" at the top, "ab" under [ab] and "maps gen" under [maps.gen].
	Table, Key string
	Values     []string
	Line       int
}

// Find reads the settings file of the current folder, or of the nearest above it
// in the same repository. The file runs commands, so it looks no further.
func Find() (*Project, error) {
	for dir, above := "", -1; above != 0; dir, above = filepath.Join(dir, ".."), above-1 {
		path := filepath.Join(dir, FileName)
		file, err := os.Open(path)
		if err == nil {
			defer func() { _ = file.Close() }()
			return Read(path, file)
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		if above < 0 {
			above = strings.Count(checkout.Prefix(""), "/") + 1
		}
	}
	return new(Project), nil
}

// Read parses a settings file of at most 1 MiB.
func Read(path string, r io.Reader) (*Project, error) {
	text, err := textio.ReadAll(r, maxSize)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if err := toml.Unmarshal(text, new(map[string]any)); err != nil {
		if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := fault.Position()
			path += ":" + strconv.Itoa(line)
		}
		return nil, fmt.Errorf("%s: %s", path, strings.TrimPrefix(err.Error(), "toml: "))
	}
	p := &Project{File: path, Root: strings.TrimSuffix(path, FileName), Bots: make(map[string]Recipe), Sets: make(map[string][]string), lines: make(map[string]int)}
	// The decoder has checked the text, but only its parser knows each key's line.
	var parser unstable.Parser
	var table []string
	for parser.Reset(text); parser.NextExpression(); {
		if node := parser.Expression(); node.Kind != unstable.KeyValue {
			table, _ = keyOf(&parser, node)
		} else if err := p.take(&parser, table, node); err != nil {
			return nil, err
		}
	}
	return p, parser.Error()
}

func keyOf(parser *unstable.Parser, node *unstable.Node) (key []string, line int) {
	for parts := node.Key(); parts.Next(); {
		key, line = append(key, strings.ToLower(string(parts.Node().Data))), parser.Shape(parts.Node().Raw).Start.Line
	}
	return key, line
}

// take adds a key and its value.
func (p *Project) take(parser *unstable.Parser, table []string, pair *unstable.Node) error {
	key, line := keyOf(parser, pair)
	key = slices.Concat(table, key)
	s := Setting{Table: strings.Join(key[:len(key)-1], " "), Key: key[len(key)-1], Line: line}
	value := pair.Value()
	if value.Kind != unstable.Array && value.Kind != unstable.InlineTable {
		s.Values = []string{string(value.Data)}
	}
	for items := value.Children(); items.Next(); {
		switch item := items.Node(); item.Kind {
		case unstable.KeyValue:
			if err := p.take(parser, key, item); err != nil {
				return err
			}
		case unstable.Array, unstable.InlineTable:
			return p.Fault(s, errors.New("a list may hold only text and numbers"))
		default:
			s.Values = append(s.Values, string(item.Data))
		}
	}
	if value.Kind == unstable.InlineTable {
		return nil
	}
	return p.add(s)
}

func (p *Project) add(s Setting) error {
	name, isRecipe := strings.CutPrefix(s.Table, "bots ")
	if s.Table != "bots" && s.Table != "sets" {
		s.Key = strings.ReplaceAll(s.Key, "_", "-")
	}
	earlier := p.lines[s.Table+"\n"+s.Key]
	switch p.lines[s.Table+"\n"+s.Key] = s.Line; {
	case earlier > 0:
		return p.Fault(s, fmt.Errorf("line %d has this key already", earlier))
	case len(s.Values) == 0 && (s.Table == "sets" || s.Key == "maps"):
		return p.Fault(s, errors.New("the list is empty"))
	case (s.Key == "bot" || s.Key == "command" || s.Table == "bots") && s.Table != "sets" && strings.TrimSpace(strings.Join(s.Values, "")) == "":
		return p.Fault(s, errors.New("the command is empty; write builtin for the built-in bot"))
	case s.Table == "sets":
		p.Sets[s.Key] = s.Values
	case s.Table != "bots" && !isRecipe:
		p.Settings = append(p.Settings, s)
	case len(s.Values) != 1:
		return p.Fault(s, errors.New("want one command"))
	case !isRecipe:
		p.Bots[s.Key] = Recipe{Command: s.Values[0]}
	case s.Key == "command":
		p.Bots[name] = Recipe{s.Values[0], p.Bots[name].Build}
	case s.Key == "build":
		p.Bots[name] = Recipe{p.Bots[name].Command, s.Values[0]}
	default:
		return p.Fault(s, errors.New("unknown key; a bot has a command and a build"))
	}
	return nil
}

// Fault gives an error the place of the setting that it is about.
func (p *Project) Fault(s Setting, err error) error {
	return fmt.Errorf("%s:%d: %s: %w", p.File, s.Line, s.Key, err)
}

// Lookup returns a command's setting: that of its own table, or else the one at the top.
func (p *Project) Lookup(command, key string) (found Setting, ok bool) {
	for _, s := range p.Settings {
		if s.Key == key && (s.Table == command || s.Table == "" && !ok) {
			found, ok = s, true
		}
	}
	return found, ok
}

// Path returns the path from the current folder to one that the file gives.
func (p *Project) Path(path string) string {
	if p.Root == "" || path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(p.Root, path)
}

// Maps replaces the names of the project's sets by their members, and no
// arguments by a command's default maps.
func (p *Project) Maps(command string, args []string) []string {
	if s, ok := p.Lookup(command, "maps"); ok && len(args) == 0 {
		return p.expand(s.Values, true, make(map[string]bool))
	}
	return p.expand(args, false, make(map[string]bool))
}

// expand takes each set once. Inside a set, its own name is the bench's set or a file.
func (p *Project) expand(args []string, fromFile bool, finished map[string]bool) (maps []string) {
	for _, arg := range args {
		name := strings.ToLower(arg)
		done, begun := finished[name]
		if members, isSet := p.Sets[name]; isSet && !begun {
			finished[name] = false
			maps = append(maps, p.expand(members, true, finished)...)
			finished[name], done = true, true
		}
		if done {
			continue
		}
		if fromFile && !slices.Contains(mapset.Sets(), arg) && (exists(p.Path(arg)) || strings.ContainsAny(arg, "./")) {
			arg = p.Path(arg)
		}
		maps = append(maps, arg)
	}
	return maps
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
